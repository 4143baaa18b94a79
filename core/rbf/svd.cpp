#include "rbf/svd.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "rbf/vectors.hpp"

namespace trefoil::rbf {
namespace {

/// I - strength n n^T, the reflection that takes a vector to (length, 0, ... 0).
struct Mirror {
  Vector normal;
  double length = 0;
  double strength = 0;

  explicit Mirror(Vector x) : normal(std::move(x)) {
    const double square = dot(normal.data(), normal.data(), normal.size());
    if (square < 1e-280) return;
    length = -std::copysign(std::sqrt(square), normal(0));
    normal(0) -= length;
    strength = -1 / (length * normal(0));
  }

  /// Reflects the last rows of `m`, from `column` on.
  void reflect_columns(Matrix& m, Index column) const {
    const Index first = m.rows() - normal.size();
    const Index width = m.cols() - column;
    Vector along = Vector::Zero(width);
    for (Index i = 0; i < normal.size(); ++i)
      add_multiple(along.data(), normal(i), &m(first + i, column), width);
    for (Index i = 0; i < normal.size(); ++i)
      add_multiple(&m(first + i, column), -strength * normal(i), along.data(), width);
  }

  /// Reflects the ends of the rows of `m`, from `row` on.
  void reflect_rows(Matrix& m, Index row) const {
    for (Index i = row; i < m.rows(); ++i) {
      double* end = &m(i, m.cols() - normal.size());
      add_multiple(end, -strength * dot(end, normal.data(), normal.size()), normal.data(),
                   normal.size());
    }
  }
};

/// The rotation that takes (y, z) to (length, 0).
struct Turn {
  double length;
  double c = 1;
  double s = 0;

  Turn(double y, double z) : length(std::hypot(y, z)) {
    if (length == 0) return;
    c = y / length;
    s = z / length;
  }

  void apply(Matrix& m, Index a, Index b) const {
    rotate(m.row(a).data(), m.row(b).data(), c, s, m.cols());
  }
};

/// U^T A V, while it has the diagonal d and, above each d(k), the entry e(k).
struct Bidiagonal {
  Vector d;
  Vector e;
  Matrix vt;
  Matrix ut_c;

  Bidiagonal(Matrix a, Matrix c)
      : d(a.rows()),
        e(Vector::Zero(a.rows())),
        vt(Matrix::Identity(a.rows(), a.rows())),
        ut_c(std::move(c)) {
    const Index n = a.rows();
    for (Index k = 0; k < n; ++k) {
      const Mirror left(a.col(k).tail(n - k));
      d(k) = left.length;
      left.reflect_columns(a, k);
      left.reflect_columns(ut_c, 0);
      if (k + 1 == n) break;
      const Mirror right(a.row(k).tail(n - k - 1));
      e(k + 1) = right.length;
      right.reflect_rows(a, k + 1);
      right.reflect_columns(vt, 0);
    }
  }

  /// Where d(first - 1) is 0, rotations push e(first) along its row and off the end.
  void clear_row(Index first, Index last) {
    double stray = std::exchange(e(first), 0);
    for (Index i = first; i <= last; ++i) {
      const Turn turn(d(i), stray);
      d(i) = turn.length;
      turn.apply(ut_c, i, first - 1);
      if (i == last) break;
      stray = -turn.s * e(i + 1);
      e(i + 1) *= turn.c;
    }
  }

  /// Wilkinson's guess at the last squared singular value, from the corner of B^T B.
  [[nodiscard]] double shift(Index first, Index last) const {
    const double above = last - 1 > first ? e(last - 1) : 0;
    const double corner = d(last) * d(last) + e(last) * e(last);
    const double half = (d(last - 1) * d(last - 1) + above * above - corner) / 2;
    const double off = d(last - 1) * e(last);
    return corner - off * off / (half + std::copysign(std::hypot(half, off), half));
  }

  /// One QR step on B^T B without forming it: each rotation leaves a stray entry, which the next
  /// one chases further down. It shrinks e(last) fast.
  void sweep(Index first, Index last) {
    double y = d(first) * d(first) - shift(first, last);
    double stray = d(first) * e(first + 1);
    for (Index i = first; i < last; ++i) {
      const Turn right(y, stray);
      if (i > first) e(i) = right.length;
      right.apply(vt, i, i + 1);
      const double upper = right.c * e(i + 1) - right.s * d(i);
      const double lower = right.c * d(i + 1);
      const Turn left(right.c * d(i) + right.s * e(i + 1), right.s * d(i + 1));
      left.apply(ut_c, i, i + 1);
      d(i) = left.length;
      d(i + 1) = left.c * lower - left.s * upper;
      y = left.c * upper + left.s * lower;
      if (i + 1 == last) break;
      stray = left.s * e(i + 2);
      e(i + 2) *= left.c;
    }
    e(last) = y;
  }

  void diagonalize() {
    const double negligible = 2e-16 * (d.cwiseAbs() + e.cwiseAbs()).maxCoeff();
    for (Index last = d.size() - 1; last > 0; --last) {
      // Two or three sweeps are usual.
      for (int sweeps = 0; sweeps < 200 && std::abs(e(last)) > negligible; ++sweeps) {
        Index first = last;
        while (first > 0 && std::abs(e(first)) > negligible && std::abs(d(first - 1)) > negligible)
          --first;
        if (std::abs(e(first)) > negligible) clear_row(first, last);
        if (first < last) sweep(first, last);
      }
    }
  }
};

}  // namespace

Svd singular_value_decomposition(Matrix a, Matrix c) {
  const double largest = a.cwiseAbs().maxCoeff();
  const double size = largest > 0 ? largest : 1;
  a /= size;
  Bidiagonal b(std::move(a), std::move(c));
  b.diagonalize();

  Vector left = b.d.cwiseAbs();
  Svd svd{.s = b.d, .v = b.vt, .ut_c = b.ut_c};
  for (Index k = 0; k < left.size(); ++k) {
    const Index next = std::max_element(left.data(), left.data() + left.size()) - left.data();
    svd.s(k) = size * std::exchange(left(next), -1);
    svd.v.col(k) = std::copysign(1, b.d(next)) * b.vt.row(next);
    svd.ut_c.row(k) = b.ut_c.row(next);
  }
  return svd;
}

}  // namespace trefoil::rbf
