#pragma once

#include <vector>

#include "som/lattice.hpp"

namespace trefoil::som {

enum class Falloff { bubble, gaussian };

/// h: how strongly a unit at lattice distance d from the winner learns with it.
/// Bubble: h = 1 where d <= r, else 0. Gaussian: h = exp(-d^2 / 2r^2). At r = 0, the winner alone.
struct Neighborhood {
  Falloff falloff = Falloff::gaussian;
  double radius = 0;

  /// A Gaussian so narrow that no double can hold its value at d = 1 is a bubble around the winner.
  [[nodiscard]] bool is_bubble() const { return falloff == Falloff::bubble || radius < 0.02; }
  /// The largest d^2 in the bubble, with some room for the rounding of a schedule.
  [[nodiscard]] float reach() const { return static_cast<float>(radius * radius + 1e-6); }
  /// The Gaussian is exp(steepness d^2).
  [[nodiscard]] double steepness() const { return -1 / (2 * radius * radius); }
};

/// rate * h for each unit: the share of the way that it moves toward an input.
class Shares {
 public:
  Shares() = default;
  /// All zero.
  explicit Shares(const Lattice& lattice);

  void spread(const Lattice& lattice, Index winner, const Neighborhood& neighborhood, double rate);

  /// One for each unit, and then zeros, as `PointSet::pull` wants them.
  [[nodiscard]] const float* data() const { return shares_.data(); }

 private:
  void spread_bubble(const Lattice& lattice, Index winner, float reach, float rate);
  void spread_gaussian(const Lattice& lattice, Index winner, float steepness, float rate);

  std::vector<float> shares_;
  /// The Gaussian's factors for the rows, and for the columns of even and of odd rows.
  std::vector<float> by_row_;
  std::array<std::vector<float>, 2> by_column_;
};

}  // namespace trefoil::som
