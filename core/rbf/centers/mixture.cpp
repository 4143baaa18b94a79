#include "rbf/centers/mixture.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "fast/vectors.hpp"

namespace trefoil::rbf {
namespace {

/// log(share_j N(x | mean_j, sigma_j^2 I)) for each component j.
class LogTerms {
 public:
  explicit LogTerms(const Mixture& mixture)
      : components_({}, mixture.means, mixture.sigmas), heights_(mixture.sigmas.size()) {
    const auto dimensions = static_cast<double>(mixture.means.cols());
    for (Index j = 0; j < heights_.size(); ++j) {
      const double variance = mixture.sigmas(j) * mixture.sigmas(j);
      heights_(j) =
          std::log(mixture.shares(j)) - dimensions / 2 * std::log(2 * std::numbers::pi * variance);
    }
  }

  void of(const double* x, Vector& terms) const {
    components_.squared_radii(x, std::span(terms.data(), terms.size()));
    terms = heights_ - 0.5 * terms;
  }

 private:
  Layer components_;
  Vector heights_;
};

/// The components that take a share of one row, and their responsibilities.
struct Responsibilities {
  explicit Responsibilities(Index most) : components(most), values(most) {}

  /// Returns log p(x). Taking out the largest term first keeps a far row from giving 0 / 0. Most
  /// terms are too small beside it to change a double, and are left out.
  double share_out(const Vector& log_terms) {
    constexpr double log_of_negligible = -44;
    const double top = largest(std::span(log_terms.data(), log_terms.size()));
    Index* component = components.data();
    Index kept = 0;
    for (Index j = 0; j < log_terms.size(); ++j) {
      component[kept] = j;
      kept += log_terms(j) >= top + log_of_negligible ? 1 : 0;
    }
    count = kept;
    for (Index k = 0; k < count; ++k) values(k) = log_terms(components[k]) - top;
    exponentiate(std::span(values.data(), count));
    const double sum = values.head(count).sum();
    for (Index k = 0; k < count; ++k) values(k) *= 1 / sum;
    return top + std::log(sum);
  }

  Index count = 0;
  std::vector<Index> components;
  Vector values;
};

}  // namespace

Matrix Mixture::log_terms(const Matrix& x) const {
  const LogTerms formula(*this);
  Matrix all(x.rows(), means.rows());
  Vector terms(means.rows());
  for (Index i = 0; i < x.rows(); ++i) {
    formula.of(x.row(i).data(), terms);
    all.row(i) = terms;
  }
  return all;
}

bool MixtureRound::advance(const Mixture& mixture, const Matrix& x, Budget& budget) {
  const Index d = x.cols();
  if (rows_done_ == 0) sums_ = Matrix::Zero(mixture.means.rows(), d + 2);
  const LogTerms formula(mixture);
  Vector terms(sums_.rows());
  Responsibilities r(sums_.rows());
  Vector moments = Vector::Ones(d + 2);
  while (rows_done_ < x.rows()) {
    formula.of(x.row(rows_done_).data(), terms);
    log_sum_ += r.share_out(terms);
    moments.head(d) = x.row(rows_done_);
    moments(d) = moments.head(d).squaredNorm();
    for (Index k = 0; k < r.count; ++k) {
      add_multiple(&sums_(r.components[k], 0), r.values(k), moments.data(), d + 2);
    }
    budget.spend(sums_.rows(), 2 * d + 5);
    budget.spend(r.count, 2 * d + 25);
    if (++rows_done_ % block_rows == 0 && budget.exhausted()) break;
  }
  return rows_done_ == x.rows();
}

/// The maximization step. Each component takes the mean and the variance of the rows, weighted by
/// its responsibilities r. Row j of `sums_` holds sum r x, sum r |x|^2 and sum r.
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
