#pragma once

#include <Eigen/Cholesky>
#include <Eigen/QR>
#include <algorithm>
#include <cmath>
#include <vector>

#include "base/types.hpp"

/// The radial basis function network, by its definition. The tests hold the tuned code to these
/// functions.
///
/// Hidden unit j has a center v_j and a width sigma_j, and answers an input x with a bump
/// g(|x - v_j| / sigma_j). An output is a weighted sum of the bumps, plus a bias. Training has
/// three stages: place the centers, size the widths, and solve for the weights. X holds an input in
/// each row, and T its targets.
namespace trefoil::rbf::textbook {

/// |x - v| for each center v.
inline Vector distances(const Matrix& centers, const Vector& x) {
  return (centers.rowwise() - x.transpose()).rowwise().norm();
}

/// The first half of a round of k-means: each row goes to its nearest center.
inline std::vector<Index> assign(const Matrix& centers, const Matrix& x) {
  std::vector<Index> owners(x.rows());
  for (Index i = 0; i < x.rows(); ++i) distances(centers, x.row(i)).minCoeff(&owners[i]);
  return owners;
}

/// The second half: each center moves to the mean of its rows, where the sum of their squared
/// distances is least. Neither half can raise that sum, so k-means comes to rest.
inline void move_to_means(Matrix& centers, const Matrix& x, const std::vector<Index>& owners) {
  Matrix sums = Matrix::Zero(centers.rows(), centers.cols());
  Vector members = Vector::Zero(centers.rows());
  for (Index i = 0; i < x.rows(); ++i) {
    sums.row(owners[i]) += x.row(i);
    ++members(owners[i]);
  }
  for (Index j = 0; j < centers.rows(); ++j) {
    if (members(j) > 0) centers.row(j) = sums.row(j) / members(j);
  }
}

/// A width for unit j that reaches its neighbors: the mean distance to the two nearest centers.
inline double nearest_width(const Matrix& centers, Index j) {
  Vector d = distances(centers, centers.row(j));
  std::sort(d.begin(), d.end());
  return (d(1) + d(2)) / 2;  // d(0) is its distance from itself.
}

/// The Gaussian bump, g(r) = exp(-r^2 / 2): 1 at the center, and 0.61 one width away.
inline double gaussian(double r) { return std::exp(-r * r / 2); }

/// The hidden layer's answer to x: phi_j = g(|x - v_j| / sigma_j), and a last 1 for the bias.
inline Vector activations(const Matrix& centers, const Vector& widths, const Vector& x,
                          double (*g)(double) = gaussian) {
  Vector phi = Vector::Ones(centers.rows() + 1);
  phi.head(centers.rows()) = distances(centers, x).cwiseQuotient(widths).unaryExpr(g);
  return phi;
}

/// The design matrix Phi: a row of activations for each row of X.
inline Matrix design(const Matrix& centers, const Vector& widths, const Matrix& x,
                     double (*g)(double) = gaussian) {
  Matrix phi(x.rows(), centers.rows() + 1);
  for (Index i = 0; i < x.rows(); ++i) phi.row(i) = activations(centers, widths, x.row(i), g);
  return phi;
}

/// The outputs: y = sum_j w_j phi_j + b, or for all rows at once Y = Phi W. The last row of W is b.
inline Matrix outputs(const Matrix& phi, const Matrix& weights) { return phi * weights; }

/// The RBF solve. With Phi fixed, E = 1/2 |Phi W - T|^2 + 1/2 ridge |W|^2 is a bowl in W. At its
/// bottom the slope Phi^T (Phi W - T) + ridge W is 0, which gives the normal equations
/// (Phi^T Phi + ridge I) W = Phi^T T. The bias is spared the ridge.
///
/// With no ridge this is W = Phi^+ T, the pseudo-inverse: of all best fits, the smallest.
inline Matrix solve(const Matrix& phi, const Matrix& t, double ridge) {
  if (ridge == 0) return phi.completeOrthogonalDecomposition().solve(t);
  Matrix normal = phi.transpose() * phi;
  normal.diagonal().head(phi.cols() - 1).array() += ridge;
  return normal.ldlt().solve(phi.transpose() * t);
}

/// The regularization network, for Gaussians of one width. Its ridge is on the roughness w^T K w of
/// the sum of bumps, where K(j, k) is unit j's activation at center k. The normal equations become
/// (Phi^T Phi + ridge K) W = Phi^T T.
inline Matrix solve_regularized(const Matrix& phi, const Matrix& k, const Matrix& t, double ridge) {
  Matrix normal = phi.transpose() * phi;
  normal.topLeftCorner(k.rows(), k.cols()) += ridge * k;
  return normal.ldlt().solve(phi.transpose() * t);
}

/// The delta rule: a step down the slope of the same E, W <- W - rate (Phi^T (Y - T) + ridge W) /
/// N. Batch learning takes all N rows at once. Online learning takes one, with its share of the
/// ridge.
inline void descend(Matrix& weights, const Matrix& phi, const Matrix& t, double rate,
                    double ridge) {
  Matrix slope = phi.transpose() * (outputs(phi, weights) - t);
  slope.topRows(weights.rows() - 1) += ridge * weights.topRows(weights.rows() - 1);
  weights -= rate * slope / static_cast<double>(phi.rows());
}

}  // namespace trefoil::rbf::textbook
