#pragma once

#include "som/lattice.hpp"

/// A two-joint arm with its shoulder at the origin. A map learns rows of (x, y, shoulder, elbow),
/// and then answers "which angles put the hand here?" by matching on x and y alone.
namespace trefoil::som {

using Pair = std::array<double, 2>;

inline constexpr double upper_arm = 1;
inline constexpr double forearm = 0.8;

struct Pose {
  Pair angles;  ///< At the shoulder and the elbow, in radians.

  [[nodiscard]] Pair elbow() const;
  [[nodiscard]] Pair hand() const;
};

/// The winner's angles, corrected for the gap between its hand and the target. Its neighbors show
/// how the angles change with the hand's place: d(angles) = A d(place), with A by least squares.
Pose reach(const Matrix& weights, const Lattice& lattice, Index winner, const Pair& target);

}  // namespace trefoil::som
