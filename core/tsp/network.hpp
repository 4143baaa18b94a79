#pragma once

#include <cmath>

#include "data/tours.hpp"

/// Hopfield and Tank's network for the traveling salesman. V(x, i), between 0 and 1, says that city
/// x is visited at position i. Distances are divided by the largest.
namespace trefoil::tsp {

enum class TourMethod { annealed, classic };

/// What the weights bring to each neuron.
struct TourInputs {
  FloatVector row_sums;
  FloatVector column_sums;
  FloatMatrix legs;  ///< sum_y d_xy (V(y, i + 1) + V(y, i - 1))
  float total = 0;
};

TourInputs tour_inputs(const FloatMatrix& distances, const FloatMatrix& outputs);

/// The terms of -dE/dV for one neuron.
struct Drive {
  float row;
  float column;
  float distance;
  float own;   ///< Self-coupling when annealed, leakage in the 1985 network.
  float bias;  ///< A constant when annealed, the pull toward N' active neurons in 1985.

  TREFOIL_RECORD(Drive, row, column, distance, own, bias)

  [[nodiscard]] float sum() const { return row + column + distance + own + bias; }
};

/// V <- clip(V + rate (-2 (row sum - 1) - 2 (column sum - 1) - D legs + g V + 0.3))
struct Annealed {
  float distance_weight;
  float coupling;  ///< g. Below 0 it favors undecided outputs, and above 0 decided ones.

  static constexpr float bias = 0.3F;
  static float rate(Index cities) { return 0.4F / static_cast<float>(cities); }

  [[nodiscard]] Drive drive(const TourInputs& in, float output, Index x, Index i) const {
    return {-2 * (in.row_sums(x) - 1), -2 * (in.column_sums(i) - 1),
            -distance_weight * in.legs(x, i), coupling * output, bias};
  }
  void update(const FloatMatrix& distances, FloatMatrix& outputs) const;
  [[nodiscard]] double energy(const TourInputs& in, const FloatMatrix& outputs) const;
};

/// du = (-u - A (rest of row) - B (rest of column) - C (sum V - N') - D legs) dt, with A = B.
struct Classic {
  float distance_weight;

  static constexpr float penalty = 500;        ///< A and B
  static constexpr float count_penalty = 200;  ///< C
  static constexpr float softness = 0.02F;     ///< u_0
  static constexpr float time_step = 1e-5F;
  static float wanted(Index cities) { return 1.5F * static_cast<float>(cities); }  ///< N'

  /// V = (1 + tanh(u / u_0)) / 2
  static float output(float potential) { return 1 / (1 + std::exp(-2 * potential / softness)); }

  [[nodiscard]] Drive drive(const TourInputs& in, float potential, float output, Index x,
                            Index i) const {
    return {-penalty * (in.row_sums(x) - output), -penalty * (in.column_sums(i) - output),
            -distance_weight * in.legs(x, i), -potential,
            -count_penalty * (in.total - wanted(in.legs.rows()))};
  }
  void update(const FloatMatrix& distances, FloatMatrix& potentials) const;
  [[nodiscard]] double energy(const TourInputs& in, const FloatMatrix& outputs) const;
};

/// The share of the outputs' sum that is held by outputs near 1: sum V^2 / sum V.
double decided(const FloatMatrix& outputs);

/// How strongly the outputs put cities x and y next to each other, from 0 to 1 in a tour.
FloatMatrix link_strengths(const FloatMatrix& outputs);

/// What the outputs above one half say.
struct TourReading {
  std::vector<Index> per_city;      ///< How many positions each city holds.
  std::vector<Index> per_position;  ///< How many cities each position holds.
  std::optional<Tour> tour;         ///< Only if all of those are 1. Nothing is repaired.
};

TourReading read_tour(const FloatMatrix& outputs);

}  // namespace trefoil::tsp
