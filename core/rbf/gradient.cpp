#include "rbf/gradient.hpp"

#include <cmath>

#include "rbf/vectors.hpp"

namespace trefoil::rbf {
namespace {

/// dg / d(r^2), divided by g. A ratio, because far from its center g itself rounds to 0.
double relative_slope(Kernel kernel, double r2) {
  switch (kernel) {
    case Kernel::gaussian:
      return -0.5;
    case Kernel::logistic:
      return -1 / (1 + std::exp(-r2));
    case Kernel::multiquadric:
      return 0.5 / (1 + r2);
    case Kernel::inverse_multiquadric:
      return -0.5 / (1 + r2);
    case Kernel::thin_plate:
      break;
  }
  return r2 > 0 ? (1 + 1 / std::log(r2)) / r2 : 0;
}

// With e = y - t, a unit's activation is to blame by dE/dphi = w . e; a normalized one also lowers
// all the others, which takes sum(phi w . e) off. The rest is the chain rule through
// r^2 = |x - v|^2 / sigma^2: d(r^2)/dv = -2 (x - v) / sigma^2, and d(r^2)/dsigma = -2 r^2 / sigma.
void add_unit_terms(const Layer& layer, const double* input, const Eigen::RowVectorXd& phi,
                    Vector blame, Gradient& sum) {
  const Index units = layer.units();
  const Eigen::Map<const Eigen::RowVectorXd> x(input, layer.centers().cols());
  if (layer.form().normalized) blame.array() -= phi.head(units).dot(blame.head(units));
  Vector r2(units);
  layer.squared_radii(input, std::span(r2.data(), units));
  for (Index j = 0; j < units; ++j) {
    const double sigma = layer.widths()(j);
    // A thin plate is 0 at r = 1, where its slope is 1/2.
    const bool at_zero = layer.form().kernel == Kernel::thin_plate && r2(j) == 1;
    const double by_r2 =
        blame(j) * (at_zero ? 0.5 : phi(j) * relative_slope(layer.form().kernel, r2(j)));
    sum.centers.row(j) -= 2 * by_r2 / (sigma * sigma) * (x - layer.centers().row(j));
    sum.widths(j) -= 2 * by_r2 * r2(j) / sigma;
  }
}

}  // namespace

Gradient Gradient::of(const Network& network, bool with_units) {
  const Index units = with_units ? network.layer->units() : 0;
  return {.weights = Matrix::Zero(network.weights.rows(), network.weights.cols()),
          .centers = Matrix::Zero(units, network.layer->centers().cols()),
          .widths = Vector::Zero(units)};
}

void Gradient::add_rows(const Network& network, const Matrix& x, const Matrix& t, Index first,
                        Index count) {
  const Matrix& w = network.weights;
  Eigen::RowVectorXd phi(w.rows());
  Vector blame = Vector::Zero(widths.size());
  for (Index i = first; i < first + count; ++i) {
    network.layer->activate(x.row(i).data(), phi.data());
    blame.setZero();
    for (Index k = 0; k < w.cols(); ++k) {
      const double e = phi.dot(w.col(k)) - t(i, k);
      error += e * e / 2;
      weights.col(k) += e * phi.transpose();
      blame += e * w.col(k).head(blame.size());
    }
    if (widths.size() > 0) add_unit_terms(*network.layer, x.row(i).data(), phi, blame, *this);
  }
}

void Gradient::add_table(const Network& network, const Decomposition& table) {
  const Matrix errors = table.s.asDiagonal() * products(table.v, network.weights) - table.ut_t;
  error += (errors.squaredNorm() + table.rest) / 2;
  add_products(table.v.transpose(), table.s.asDiagonal() * errors, weights);
}

void Gradient::add_ridge(const Network& network, double ridge) {
  const auto penalized = network.weights.topRows(network.layer->units());
  error += ridge * penalized.squaredNorm() / 2;
  weights.topRows(penalized.rows()) += ridge * penalized;
}

Network descend(const Network& network, const Gradient& gradient, double rate, double unit_rate) {
  Network next{.layer = network.layer, .weights = network.weights - rate * gradient.weights};
  if (gradient.widths.size() == 0) return next;
  const Layer& layer = *network.layer;
  next.layer = std::make_shared<const Layer>(
      layer.form(), layer.centers() - unit_rate * gradient.centers,
      (layer.widths() - unit_rate * gradient.widths).cwiseMax(layer.widths() / 2));
  return next;
}

Matrix starting_weights(const Layer& layer, const Matrix& t) {
  Matrix weights = Matrix::Zero(layer.columns(), t.cols());
  if (layer.form().bias) weights.row(layer.units()) = t.colwise().mean();
  return weights;
}

}  // namespace trefoil::rbf
