#pragma once

#include "base/types.hpp"

namespace trefoil {

/// The directions along which rows vary most (principal components).
struct Projection {
  Vector mean;
  Matrix axes;       ///< A unit vector in each row; zero where the data has no more directions.
  Vector variances;  ///< Along each axis.
  double total_variance = 0;

  /// The share of the variance along each axis.
  [[nodiscard]] Vector explained() const { return variances / std::max(total_variance, 1e-300); }
  /// The coordinates of `rows` along the axes. A blank cell counts as its column's mean.
  [[nodiscard]] Matrix project(const FloatMatrix& rows) const;
};

/// The first `count` principal axes, from at most 4,000 evenly spaced rows.
Projection principal_components(const FloatMatrix& rows, Index count);

}  // namespace trefoil
