#include "base/search/sketch.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "base/simd.hpp"

namespace trefoil {
namespace {

constexpr Index sample_size = 96;
constexpr Index leftover = Sketch::width - 1;

/// Starts at the longest row, and turns toward the principal axis by multiplying with X^T X.
Eigen::RowVectorXf widest_direction(const FloatMatrix& rows) {
  Index longest = 0;
  rows.rowwise().squaredNorm().maxCoeff(&longest);
  const Eigen::RowVectorXf start = rows.row(longest).normalized();
  Eigen::RowVectorXf turned = Eigen::RowVectorXf::Zero(rows.cols());
  for (Index i = 0; i < rows.rows(); ++i) turned += rows.row(i).dot(start) * rows.row(i);
  return turned;
}

/// Gram-Schmidt, in doubles. A direction that adds nothing to the axes becomes zero.
Eigen::RowVectorXd perpendicular_to(const Matrix& axes, Eigen::RowVectorXd direction) {
  const double before = direction.norm();
  for (Index k = 0; k < axes.rows(); ++k) direction -= direction.dot(axes.row(k)) * axes.row(k);
  const double after = direction.norm();
  return direction * (after > 1e-3 * before ? 1 / after : 0);
}

}  // namespace

Sketch::Sketch(const FloatMatrix& points) {
  Random random(0, Stream::split);
  FloatMatrix rest(sample_size, points.cols());
  for (Index i = 0; i < sample_size; ++i) rest.row(i) = points.row(random.below(points.rows()));
  Matrix axes = Matrix::Zero(width, points.cols());
  for (Index k = 0; k < leftover; ++k) {
    axes.row(k) = perpendicular_to(axes, widest_direction(rest).cast<double>());
    const Eigen::RowVectorXf axis = axes.row(k).cast<float>();
    for (Index i = 0; i < sample_size; ++i) rest.row(i) -= rest.row(i).dot(axis) * axis;
  }
  axes_ = axes.transpose().cast<float>();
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
