#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "rbf/fast/layer.hpp"

namespace trefoil::rbf {

/// Orthogonal least squares. Each candidate center has a column p of activations. The next center
/// is the one whose column, made orthogonal to those already chosen, removes the most squared
/// error: |T^T p|^2 / |p|^2. Only these two products are kept up to date, never the columns.
class GreedySelection {
 public:
  struct Pick {
    Index candidate;
    double reduction;  ///< As a share of the squared error at the start.
  };

  GreedySelection(const Layer& candidates, const Matrix& x, const Matrix& t);

  /// Nothing once no candidate can lower the error.
  std::optional<Pick> pick(Budget& budget);
  [[nodiscard]] double share_left() const { return left_; }

 private:
  std::shared_ptr<const Matrix> columns_;  ///< A candidate's p in each row.
  /// For each chosen direction q, the candidates' q^T p.
  std::vector<std::shared_ptr<const Vector>> overlaps_;
  Matrix agreements_;  ///< p^T T
  Vector squares_;     ///< |p|^2
  double least_square_ = 0;
  double total_ = 0;
  double left_ = 1;
};

}  // namespace trefoil::rbf
