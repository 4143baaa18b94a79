#include "fast/search/reduction.hpp"

#include <cmath>

#include "fast/search/rough_axes.hpp"
#include "fast/simd.hpp"

namespace trefoil {
namespace {

constexpr Index leftover = Reduction::width - 1;

}  // namespace

Reduction::Reduction(const FloatMatrix& points) : axes_(points.cols(), width) {
  const FloatMatrix axes = rough_axes(points, leftover);
  for (Index j = 0; j < points.cols(); ++j) {
    for (Index k = 0; k < width; ++k) axes_(j, k) = k == leftover ? 0 : axes(k, j);
  }
}

Reduction::Row Reduction::coordinates(const float* x) const {
  simd::Float16 sums{};
  const float* axes = axes_.data();
  for (const float* end = x + axes_.rows(); x != end; ++x, axes += width) {
    for (Index v = 0; v < 4; ++v) sums[v] += *x * simd::load(axes + 4 * v);
  }
  Row along;
  simd::store(along.data(), sums);
  return along;
}

Reduction::Row Reduction::of_row(const float* x, float squared_length) const {
  Row reduced = coordinates(x);
  reduced(leftover) = std::sqrt(squared_length * (1 + error()) - reduced.squaredNorm());
  return reduced;
}

FloatMatrix Reduction::of_points(const FloatMatrix& points) const {
  FloatMatrix reductions(points.rows(), width);
  for (Index i = 0; i < points.rows(); ++i) {
    Row reduced = coordinates(points.row(i).data());
    float squares = 0;
    for (Index j = 0; j < points.cols(); ++j) {
      const float rest = points(i, j) - axes_.row(j).dot(reduced);
      squares += rest * rest;
    }
    reduced(leftover) = std::sqrt(squares);
    reductions.row(i) = reduced;
  }
  return reductions;
}

}  // namespace trefoil
