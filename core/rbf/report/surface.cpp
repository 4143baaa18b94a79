#include "rbf/report/surface.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "fast/vectors.hpp"

namespace trefoil::rbf {
namespace {

/// exp(-(t - v)^2 / 2 sigma^2) along one axis: a row for each unit, a column for each t.
Matrix axis_factors(const Layer& layer, Index axis, const Eigen::Ref<const Vector>& steps) {
  Matrix factors(layer.units(), steps.size());
  for (Index j = 0; j < layer.units(); ++j) {
    factors.row(j) =
        ((steps.array() - layer.centers()(j, axis)) * (1 / layer.widths()(j))).square();
  }
  apply_kernel(Kernel::gaussian, std::span(factors.data(), factors.size()));
  return factors;
}

/// A Gaussian is its factor along x times its factor along y, so a whole plane is one matrix
/// product, and only width + height exponentials are needed for each unit.
FloatMatrix gaussian_surface(const Area& area, const Network& network) {
  const Layer& layer = *network.layer;
  const Matrix across = axis_factors(layer, 0, area.x);
  const Matrix down = axis_factors(layer, 1, area.y);
  const Index height = area.y.size();
  const Vector bias = network.bias();
  FloatMatrix planes(network.weights.cols() * height, area.x.size());
  for (Index k = 0; k < network.weights.cols(); ++k) {
    Matrix plane = Matrix::Constant(height, area.x.size(), bias(k));
    add_transposed_product(network.weights.col(k).head(layer.units()).asDiagonal() * down, across,
                           plane);
    if (network.has_slopes()) {
      const Matrix slopes = network.slopes();
      plane.rowwise() += slopes(0, k) * area.x.transpose();
      plane.colwise() += slopes(1, k) * area.y;
    }
    planes.middleRows(k * height, height) = plane.cast<float>();
  }
  return planes;
}

}  // namespace

Matrix read_steps(const Input& range, Index count) {
  const Vector& ends = range.vector();
  range.expect_size(ends.size(), 2, "values, its two ends");
  Matrix steps(count, 1);
  const auto last = static_cast<double>(std::max<Index>(1, count - 1));
  for (Index i = 0; i < count; ++i)
    steps(i, 0) = ends(0) + (ends(1) - ends(0)) * static_cast<double>(i) / last;
  return steps;
}

Area::Area(const Input& request, const Dataset& data, Index planes) {
  if (data.inputs.cols() != 2) {
    request.refuse(Fault::shape, "is a surface, which needs 2 inputs, but the network has " +
                                     std::to_string(data.inputs.cols()));
  }
  const Index width = request["width"].count(1, 16384);
  const Index height = request["height"].count(1, 16384);
  limits::check(static_cast<double>(width * height) * static_cast<double>(planes), limits::cells,
                request.path(), "values");
  const auto axis = [&](const char* key, Index count, Index column) -> Vector {
    return data.scaler()
        .scale_and_fill(read_steps(request[key], count).replicate(1, 2))
        .col(column);
  };
  x = axis("x", width, 0);
  y = axis("y", height, 1);
}

FloatMatrix surface(const Area& area, Index planes, const Predictor& predict) {
  FloatMatrix values(planes * area.y.size(), area.x.size());
  Matrix line(area.x.size(), 2);
  line.col(0) = area.x;
  for (Index i = 0; i < area.y.size(); ++i) {
    line.col(1).setConstant(area.y(i));
    const Matrix outputs = predict(line);
    for (Index k = 0; k < planes; ++k)
      values.row(k * area.y.size() + i) = outputs.col(k).cast<float>();
  }
  return values;
}

FloatMatrix surface(const Area& area, const Network& network) {
  const Layer::Form& form = network.layer->form();
  if (form.kernel == Kernel::gaussian && !form.normalized) return gaussian_surface(area, network);
  return surface(area, network.weights.cols(), [&](const Matrix& x) { return network.outputs(x); });
}

}  // namespace trefoil::rbf
