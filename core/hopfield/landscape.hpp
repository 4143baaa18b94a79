#pragma once

#include "hopfield/setup.hpp"

/// Pictures of the energy: every state of a small network, and a plane through a large one.
namespace trefoil::hopfield {

inline constexpr Index most_neurons_enumerated = 10;

/// Every state in Gray-code order, with its energy, where each update takes it, and where recall
/// from it ends.
Object state_graph(const Setup& setup, const Network& network);

/// A state's place in that order; blank while any output is unknown.
double number_of(const Spins& spins);

inline bool enumerable(const Setup& setup) {
  return !setup.continuous() && setup.neurons <= most_neurons_enumerated;
}

struct Place {
  double x;
  double y;
};

/// The neurons fall in two groups: those on which the target pattern and its rival agree, and the
/// rest. x and y are a state's overlaps with the target within each. The corners of that square are
/// the two patterns and their complements.
Place place_of(const Setup& setup, const Spins& spins);

/// The energy over that square: at each point, that of one real state that lies there.
Object landscape(const Setup& setup, const Network& network);

/// For gray levels, the plane through the target, its rival and the probe, with the target at the
/// origin and the rival at (1, 0).
Place place_of(const Setup& setup, const Vector& state);
Object gray_landscape(const Setup& setup);

}  // namespace trefoil::hopfield
