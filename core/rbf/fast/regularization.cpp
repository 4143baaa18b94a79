#include "rbf/fast/regularization.hpp"

#include <algorithm>
#include <cmath>

#include "fast/vectors.hpp"

namespace trefoil::rbf {

Matrix size_penalty(const Layer& layer) {
  Matrix r = Matrix::Identity(layer.columns(), layer.columns());
  if (const auto bias = layer.bias_column()) r(*bias, *bias) = 0;
  return r;
}

// For Gaussians of widths s and t, d apart in D dimensions,
// K = (2 s t / (s^2 + t^2))^(D/2) exp(-d^2 / (s^2 + t^2)). That has no negative eigenvalue whatever
// the widths are, and for equal ones it is the activation.
Matrix smoothness_penalty(const Layer& layer, Matrix gaps) {
  const Index units = layer.units();
  const auto dimensions = static_cast<double>(layer.centers().cols());
  Matrix k = std::move(gaps);
  for (Index i = 0; i < units; ++i) {
    for (Index j = 0; j < units; ++j) {
      const double s = layer.widths()(i);
      const double t = layer.widths()(j);
      k(i, j) /= -(s * s + t * t);
      if (s != t) k(i, j) += dimensions / 2 * std::log(2 * s * t / (s * s + t * t));
    }
  }
  exponentiate(std::span(k.data(), k.size()));
  k.diagonal().array() += 1e-6;  // Or huge weights that cancel would cost nothing.
  Matrix r = size_penalty(layer);
  r.topLeftCorner(units, units) = k;
  return r;
}

// The targets' mean goes straight to the bias, so that a large offset costs the rest no digits.
Regularized solve_regularized(const Layer& layer, const Matrix& sums, double ridge) {
  const Index columns = sums.rows();
  Matrix phi_t = sums.rightCols(sums.cols() - columns);
  Eigen::RowVectorXd mean = Eigen::RowVectorXd::Zero(phi_t.cols());
  const std::optional<Index> bias = layer.bias_column();
  if (bias) {
    mean = phi_t.row(*bias) / sums(*bias, *bias);
    for (Index j = 0; j < columns; ++j)
      phi_t.row(j) -= sums(std::min(j, *bias), std::max(j, *bias)) * mean;
  }
  Cholesky normal(sums.leftCols(columns) +
                  ridge *
                      smoothness_penalty(layer, squared_gaps(layer.centers(), layer.centers())));
  Matrix weights = normal.solve(phi_t);
  if (bias) weights.row(*bias) += mean;
  return {std::move(normal), std::move(weights)};
}

}  // namespace trefoil::rbf
