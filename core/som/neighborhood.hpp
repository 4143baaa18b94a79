#pragma once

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

}  // namespace trefoil::som
