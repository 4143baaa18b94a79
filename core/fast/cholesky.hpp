#pragma once

#include "base/types.hpp"

namespace trefoil {

/// A = L L^T, for a symmetric A with no negative eigenvalue. The diagonal of A is first raised by
/// one part in 10^11, so that rounding cannot turn an eigenvalue of 0 negative.
/// It is blocked for WebAssembly's few vector registers, where it is 2.1 times as fast as Eigen's
/// LLT, to which the tests hold it.
class Cholesky {
 public:
  /// Reads A on and above its diagonal.
  explicit Cholesky(const Matrix& a);

  /// The least share of its square that a column keeps beside the columns before it. Near 10^-11,
  /// a solution owes more to the raised diagonal than to A.
  [[nodiscard]] double least_pivot() const { return least_pivot_; }

  /// ln det of A's first `columns` rows and columns.
  [[nodiscard]] double log_determinant(Index columns) const;

  /// Replaces each row b by L^-1 b. Its first k entries depend on A's first k columns alone.
  [[nodiscard]] Matrix forward(Matrix rows) const;
  /// Replaces each row z by L^-T z. Rows of k entries use A's first k columns alone.
  [[nodiscard]] Matrix backward(Matrix rows) const;
  /// A^-1 B
  [[nodiscard]] Matrix solve(const Matrix& b) const {
    return backward(forward(b.transpose())).transpose();
  }

 private:
  void substitute(double* strip, Index first) const;
  void factor_tile(Index first, const Matrix& a);

  Matrix strips_;  ///< Row s holds rows 4s ... 4s + 3 of L, as a strip of L^T.
  Vector inverse_diagonal_;
  double least_pivot_ = 1;
};

}  // namespace trefoil
