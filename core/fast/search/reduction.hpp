#pragma once

#include "base/types.hpp"

namespace trefoil {

/// A short stand-in s(x) for a row with many columns: its coordinates along 15 perpendicular axes,
/// and the length of what they leave over. The leftovers of x and p can at best be parallel, so
/// |s(x) - s(p)| <= |x - p|. The bound is close where the axes hold nearly all of the points p, as
/// they do for the units of a smooth map.
class Reduction {
 public:
  static constexpr Index width = 16;
  using Row = Eigen::Matrix<float, 1, width>;

  /// Chooses the axes along which these points spread most.
  explicit Reduction(const FloatMatrix& points);

  /// Quick, and its leftover may be a little too long, which keeps the bound true.
  [[nodiscard]] Row of_row(const float* x, float squared_length) const;
  [[nodiscard]] FloatMatrix of_points(const FloatMatrix& points) const;

  /// Rounding changes a product of two reductions by less than this share of their lengths'
  /// product.
  [[nodiscard]] float error() const { return 0x1p-20F * static_cast<float>(axes_.rows() + 8); }

 private:
  [[nodiscard]] Row coordinates(const float* x) const;

  /// An axis in each column but the last, which is zero.
  Eigen::Matrix<float, Eigen::Dynamic, width, Eigen::RowMajor> axes_;
};

}  // namespace trefoil
