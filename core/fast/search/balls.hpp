#pragma once

#include <vector>

#include "base/types.hpp"

namespace trefoil {

/// Similar points, kept together in balls. No point of a ball with center c and radius R is nearer
/// to x than |x - c| - R.
struct Balls {
  static constexpr Index size = 16;
  static constexpr Index empty_place = -1;

  Balls() = default;
  explicit Balls(const FloatMatrix& points);

  [[nodiscard]] Index count() const { return centers.rows(); }

  std::vector<Index> members;  ///< `size` places for each ball.
  FloatMatrix centers;
  std::vector<float> radii;  ///< Followed by `size` zeros, to be read in whole vectors.
};

}  // namespace trefoil
