#pragma once

#include "base/record.hpp"
#include "hopfield/setup.hpp"

/// Pictures of the energy: every state of a small network, and a plane through a large one.
namespace trefoil::hopfield {

inline constexpr Index most_neurons_enumerated = 10;

/// Every state in Gray-code order, and the numbers of those that it leads to.
struct StateGraph {
  Matrix outputs;
  Vector energies;
  Matrix next;      ///< After an update of each neuron.
  Vector together;  ///< After all are updated at once.
  Vector ends;      ///< Where recall from it ends.
  TREFOIL_RECORD(StateGraph, outputs, energies, next, together, ends)
};

StateGraph state_graph(const Setup& setup, const Network& network);

/// A state's place in that order; blank while any output is unknown.
double number_of(const Spins& spins);

inline bool enumerable(const Setup& setup) { return setup.neurons <= most_neurons_enumerated; }

struct Place {
  double x;
  double y;
};

struct PatternMark {
  Index pattern;
  double sign;  ///< -1 for the pattern's complement.
  double x;
  double y;
  TREFOIL_RECORD(PatternMark, pattern, sign, x, y)
};

struct Landscape {
  Matrix energies;        ///< Row by row from the lowest y.
  std::vector<double> x;  ///< Its two ends.
  std::vector<double> y;
  std::vector<PatternMark> marks;
  TREFOIL_RECORD(Landscape, energies, x, y, marks)
};

/// The neurons fall in two groups: those on which the target pattern and its rival agree, and the
/// rest. x and y are a state's overlaps with the target within each. The corners of that square are
/// the two patterns and their complements.
Place place_of(const Setup& setup, const Spins& spins);

/// The energy over that square: at each point, that of one real state that lies there.
Landscape landscape(const Setup& setup, const Network& network);

/// For gray levels, the plane through the target, its rival and the probe, with the target at the
/// origin and the rival at (1, 0).
Place place_of(const Setup& setup, const Vector& state);
Landscape gray_landscape(const Setup& setup);

}  // namespace trefoil::hopfield
