#include "rbf/report/hidden.hpp"

#include "base/random.hpp"
#include "data/projection.hpp"
#include "fast/vectors.hpp"

namespace trefoil::rbf {

HiddenSpace hidden_space(const Dataset& data, const Network& network, const Matrix& x) {
  // The output layer sees the units, and the inputs of a linear term.
  const Layer& layer = *network.layer;
  std::vector<Index> seen = first_indices(layer.columns());
  std::erase(seen, layer.bias_column().value_or(-1));
  Matrix phi = layer.design(x)(Eigen::placeholders::all, seen);
  const Matrix& t = data.training().t;
  const bool two_levels = t.cols() == 1 && !layer.form().persistence &&
                          (t.array() == t.minCoeff() || t.array() == t.maxCoeff()).all();

  Vector normal;
  double offset = 0;
  if (network.trained() && data.classes.size() == 2) {
    normal = take_rows(network.weights.col(1) - network.weights.col(0), seen);
    offset = network.bias()(1) - network.bias()(0);
  } else if (network.trained() && two_levels) {
    normal = take_rows(network.weights, seen);
    offset = network.bias()(0) - (t.minCoeff() + t.maxCoeff()) / 2;
  }
  const bool has_line = normal.norm() > 0;
  if (phi.cols() == 2)
    return {{"units"}, phi, has_line ? Vector{{normal(0), normal(1), offset}} : Nullable<Vector>()};
  const Vector along =
      has_line ? Vector(transposed_product(phi.transpose(), normal.normalized())) : Vector();
  for (Index i = 0; i < along.size(); ++i)
    phi.row(i) -= along(i) / normal.norm() * normal.transpose();
  const FloatMatrix rest = phi.cast<float>();
  Matrix points = principal_components(rest, 2).project(rest);
  if (!has_line) return {{"principal"}, points, {}};
  points.col(1) = points.col(0);
  points.col(0) = along;
  return {{"weights"}, points, Vector{{normal.norm(), 0.0, offset}}};
}

}  // namespace trefoil::rbf
