#include "base/search/sketch.hpp"

#include <cmath>

#include "base/search/rough_axes.hpp"
#include "base/simd.hpp"

namespace trefoil {
namespace {

constexpr Index leftover = Sketch::width - 1;

}  // namespace

Sketch::Sketch(const FloatMatrix& points) : axes_(points.cols(), width) {
  const FloatMatrix axes = rough_axes(points, leftover);
  for (Index j = 0; j < points.cols(); ++j) {
    for (Index k = 0; k < width; ++k) axes_(j, k) = k == leftover ? 0 : axes(k, j);
  }
}

Sketch::Row Sketch::coordinates(const float* x) const {
  simd::Float16 sums{};
  const float* axes = axes_.data();
  for (const float* end = x + axes_.rows(); x != end; ++x, axes += width) {
    for (Index v = 0; v < 4; ++v) sums[v] += *x * simd::load(axes + 4 * v);
  }
  Row along;
  simd::store(along.data(), sums);
  return along;
}

Sketch::Row Sketch::of_row(const float* x, float squared_length) const {
  Row sketch = coordinates(x);
  sketch(leftover) = std::sqrt(squared_length * (1 + error()) - sketch.squaredNorm());
  return sketch;
}

FloatMatrix Sketch::of_points(const FloatMatrix& points) const {
  FloatMatrix sketches(points.rows(), width);
  for (Index i = 0; i < points.rows(); ++i) {
    Row sketch = coordinates(points.row(i).data());
    float squares = 0;
    for (Index j = 0; j < points.cols(); ++j) {
      const float rest = points(i, j) - axes_.row(j).dot(sketch);
      squares += rest * rest;
    }
    sketch(leftover) = std::sqrt(squares);
    sketches.row(i) = sketch;
  }
  return sketches;
}

}  // namespace trefoil
