#include "fast/cholesky.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "fast/vectors.hpp"

namespace trefoil {
namespace {

constexpr double raise = 1e-11;
/// So many strips are solved together, while a strip of L is in the cache.
constexpr Index group = 8;

Index whole_tiles(Index count) { return (count + tile - 1) / tile * tile; }

}  // namespace

/// Forward substitution, y_i = (b_i - sum over k < i of L_ik y_k) / L_ii, for four right-hand sides
/// and the four entries from `first` on.
void Cholesky::substitute(double* strip, Index first) const {
  const double* l = strips_.row(first / tile).data();
  std::array<double, tile * tile> sums{};
  multiply_strips(l, strip, first, sums.data(), tile);
  double* y = strip + first * tile;
  for (Index i = 0; i < tile; ++i) {
    Eigen::Map<Eigen::Array4d> entry(y + i * tile);
    entry -= Eigen::Map<Eigen::Array4d>(&sums[i * tile]);
    for (Index k = 0; k < i; ++k)
      entry -= l[(first + k) * tile + i] * Eigen::Map<Eigen::Array4d>(y + k * tile);
    entry *= inverse_diagonal_(first + i);
  }
}

/// The tile on the diagonal: L_jj = sqrt(A_jj - sum over k < j of L_jk^2). A column of zeros, as
/// the padding is, gets a 1.
void Cholesky::factor_tile(Index first, const Matrix& a) {
  double* l = strips_.row(first / tile).data();
  std::array<double, tile * tile> sums{};
  multiply_strips(l, l, first, sums.data(), tile);
  double* own = l + first * tile;
  for (Index i = 0; i < tile; ++i) {
    const Index at = first + i;
    const double square = at < a.rows() && a(at, at) > 0 ? a(at, at) : 1;
    own[i * tile + i] = square * (1 + raise);
    for (Index j = i; j < tile; ++j) {
      double rest = own[i * tile + j] - sums[i * tile + j];
      for (Index k = 0; k < i; ++k) rest -= own[k * tile + i] * own[k * tile + j];
      if (j == i) {
        rest = std::max(rest, raise * square);
        least_pivot_ = std::min(least_pivot_, rest / square);
        inverse_diagonal_(at) = 1 / std::sqrt(rest);
      }
      own[i * tile + j] = rest * inverse_diagonal_(at);
    }
  }
}

// Row j of L solves L y = (column j of A) in the rows before it.
Cholesky::Cholesky(const Matrix& a)
    : strips_(Matrix::Zero(whole_tiles(a.rows()) / tile, whole_tiles(a.rows()) * tile)),
      inverse_diagonal_(whole_tiles(a.rows())) {
  for (Index i = 0; i < a.rows(); ++i) {
    for (Index j = i; j < a.rows(); ++j) strips_(j / tile, i * tile + j % tile) = a(i, j);
  }
  for (Index first = 0; first < strips_.rows(); first += group) {
    const Index end = std::min(first + group, strips_.rows());
    for (Index done = 0; done < end; ++done) {
      if (done >= first) factor_tile(done * tile, a);
      for (Index s = std::max(first, done + 1); s < end; ++s)
        substitute(&strips_(s, 0), done * tile);
    }
  }
}

double Cholesky::log_determinant(Index columns) const {
  double sum = 0;
  for (const double inverse : inverse_diagonal_.head(columns)) sum -= 2 * std::log(inverse);
  return sum;
}

Matrix Cholesky::forward(Matrix rows) const {
  Matrix strips = Matrix::Zero(group, strips_.cols());
  for (Index first = 0; first < rows.rows(); first += group * tile) {
    const Index count = std::min(group * tile, rows.rows() - first);
    const auto in_strip = [&](Index i) {
      return Eigen::Map<Vector, 0, Eigen::InnerStride<tile>>(&strips(i / tile, i % tile),
                                                             rows.cols());
    };
    for (Index i = 0; i < count; ++i) in_strip(i) = rows.row(first + i);
    for (Index entry = 0; entry < rows.cols(); entry += tile) {
      for (Index s = 0; s * tile < count; ++s) substitute(&strips(s, 0), entry);
    }
    for (Index i = 0; i < count; ++i) rows.row(first + i) = in_strip(i);
  }
  return rows;
}

// Back substitution: once x_j is known, x_j L_jk leaves every earlier entry k.
Matrix Cholesky::backward(Matrix rows) const {
  for (Index j = rows.cols() - 1; j >= 0; --j) {
    const Vector l =
        Eigen::Map<const Vector, 0, Eigen::InnerStride<tile>>(&strips_(j / tile, j % tile), j);
    for (Index r = 0; r < rows.rows(); ++r)
      add_multiple(&rows(r, 0), -(rows(r, j) *= inverse_diagonal_(j)), l.data(), j);
  }
  return rows;
}

}  // namespace trefoil
