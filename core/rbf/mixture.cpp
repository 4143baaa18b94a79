#include "rbf/mixture.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "rbf/vectors.hpp"

namespace trefoil::rbf {
namespace {

/// Turns log terms into responsibilities, and returns the sum of the rows' log p(x). Taking out
/// each row's largest term first keeps a far row from giving 0 / 0.
double share_out(Matrix& terms) {
  double log_sum = 0;
  for (Index i = 0; i < terms.rows(); ++i) {
    auto row = terms.row(i);
    const double largest = row.maxCoeff();
    row.array() -= largest;
    exponentiate(std::span(row.data(), row.size()));
    const double sum = row.sum();
    row *= 1 / sum;
    log_sum += largest + std::log(sum);
  }
  return log_sum;
}

}  // namespace

Matrix Mixture::log_terms(const Matrix& x) const {
  const auto dimensions = static_cast<double>(x.cols());
  Eigen::RowVectorXd heights(sigmas.size());
  for (Index j = 0; j < sigmas.size(); ++j) {
    heights(j) = std::log(shares(j)) -
                 dimensions / 2 * std::log(2 * std::numbers::pi * sigmas(j) * sigmas(j));
  }
  const Layer components({}, means, sigmas);
  Matrix terms(x.rows(), means.rows());
  for (Index i = 0; i < x.rows(); ++i) {
    components.squared_radii(x.row(i).data(), std::span(terms.row(i).data(), terms.cols()));
    terms.row(i) = heights - 0.5 * terms.row(i);
  }
  return terms;
}

bool MixtureRound::advance(const Mixture& mixture, const Matrix& x, Budget& budget) {
  const Index d = x.cols();
  if (rows_done_ == 0) sums_ = Matrix::Zero(mixture.means.rows(), d + 2);
  while (true) {
    const Matrix rows = x.middleRows(rows_done_, std::min(2 * block_rows, x.rows() - rows_done_));
    Matrix responsibilities = mixture.log_terms(rows);
    log_sum_ += share_out(responsibilities);
    Matrix moments = Matrix::Ones(rows.rows(), d + 2);
    moments.leftCols(d) = rows;
    moments.col(d) = rows.rowwise().squaredNorm();
    add_products(responsibilities, moments, sums_);
    budget.spend(rows.rows(), sums_.rows(), 3 * d + 25);
    rows_done_ += rows.rows();
    if (rows_done_ == x.rows()) return true;
    if (budget.exhausted()) return false;
  }
}

Mixture MixtureRound::improved(const Mixture& mixture, double least_sigma) const {
  const Index d = mixture.means.cols();
  Mixture next = mixture;
  for (Index j = 0; j < sums_.rows(); ++j) {
    const double mass = sums_(j, d + 1);
    next.shares(j) = std::max(mass, 1e-12) / static_cast<double>(rows_done_);
    if (mass < 1e-12) continue;
    next.means.row(j) = sums_.row(j).head(d) / mass;
    const double variance =
        (sums_(j, d) / mass - next.means.row(j).squaredNorm()) / static_cast<double>(d);
    // A component that shrank onto one row would have an infinite likelihood.
    next.sigmas(j) = std::sqrt(std::max(variance, least_sigma * least_sigma));
  }
  return next;
}

}  // namespace trefoil::rbf
