#include "rbf/centers/greedy.hpp"

#include <algorithm>
#include <cmath>

#include "fast/vectors.hpp"

namespace trefoil::rbf {
namespace {

/// The bias is the first direction chosen: being orthogonal to it is having mean 0.
Matrix beside_bias(Matrix rows, bool bias) {
  if (!bias) return rows;
  const Eigen::RowVectorXd mean = rows.colwise().mean();
  rows.rowwise() -= mean;
  return rows;
}

}  // namespace

GreedySelection::GreedySelection(const Layer& candidates, const Matrix& x, const Matrix& t) {
  const bool bias = candidates.form().bias;
  const Matrix p =
      beside_bias(candidates.design(x, 0, t.rows()).leftCols(candidates.units()), bias);
  const Matrix targets = beside_bias(t, bias);
  columns_ = std::make_shared<const Matrix>(p.transpose());
  agreements_ = transposed_product(p, targets);
  squares_ = columns_->rowwise().squaredNorm();
  least_square_ = 1e-13 * squares_.maxCoeff();
  total_ = targets.squaredNorm();
}

/// Picks the candidate whose column p removes the most squared error, |T^T p|^2 / |p|^2.
std::optional<GreedySelection::Pick> GreedySelection::pick(Budget& budget) {
  budget.spend(columns_->rows(), columns_->cols() + std::ssize(overlaps_));
  Pick best{.candidate = 0, .reduction = 0};
  for (Index c = 0; c < squares_.size(); ++c) {
    if (squares_(c) <= least_square_) continue;
    const double reduction = agreements_.row(c).squaredNorm() / squares_(c) / total_;
    if (reduction > best.reduction) best = {.candidate = c, .reduction = reduction};
  }
  if (best.reduction < 1e-14) return std::nullopt;

  // Gram and Schmidt: take the new direction q out of every candidate.
  const double length = std::sqrt(squares_(best.candidate));
  Vector overlap(squares_.size());
  for (Index c = 0; c < overlap.size(); ++c)
    overlap(c) = columns_->row(c).dot(columns_->row(best.candidate));
  for (const auto& earlier : overlaps_) overlap -= (*earlier)(best.candidate) * *earlier;
  overlap /= length;
  const Eigen::RowVectorXd explained = agreements_.row(best.candidate) / length;
  for (Index c = 0; c < overlap.size(); ++c) agreements_.row(c) -= overlap(c) * explained;
  squares_ -= overlap.cwiseAbs2();
  squares_(best.candidate) = 0;
  overlaps_.push_back(std::make_shared<const Vector>(std::move(overlap)));
  left_ = std::max(0.0, left_ - best.reduction);
  return best;
}

}  // namespace trefoil::rbf
