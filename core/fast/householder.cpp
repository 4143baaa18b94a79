#include "fast/householder.hpp"

#include <algorithm>
#include <cmath>

#include "fast/vectors.hpp"

namespace trefoil {
namespace {

/// The reflector that folds column j of the new rows into the diagonal has the normal (1, below).
/// Leaves `below` in that column's place, and returns the strength 2 / |normal|^2.
double make_reflector(Matrix& triangle, Matrix& columns, Index j) {
  auto below = columns.row(j);
  const double square = below.squaredNorm();
  if (square < 1e-280) return 0;
  const double old = triangle(j, j);
  const double diagonal = -std::copysign(std::sqrt(old * old + square), old);
  below *= 1 / (old - diagonal);
  triangle(j, j) = diagonal;
  return (diagonal - old) / diagonal;
}

/// c <- c - strength (normal . c) normal, for reflector j and column k.
void reflect(Matrix& triangle, Matrix& columns, Index j, double strength, Index k) {
  const Index size = columns.cols();
  const double shift = strength * (triangle(j, k) + dot(&columns(j, 0), &columns(k, 0), size));
  triangle(j, k) -= shift;
  add_multiple(&columns(k, 0), -shift, &columns(j, 0), size);
}

/// The same for four reflectors in turn, and all later columns. What each reflector does to the
/// next one's dot product follows from the overlap of their normals, so a column is read only
/// twice.
void reflect_by_four(Matrix& triangle, Matrix& columns, Index first, const Four& strengths) {
  const Index size = columns.cols();
  const double* normals = &columns(first, 0);
  std::array<Four, 4> overlaps{};
  for (Index r = 1; r < 4; ++r) overlaps[r] = four_dots(normals + r * size, normals, size);
  for (Index k = first + 4; k < triangle.cols(); ++k) {
    Four moves = four_dots(&columns(k, 0), normals, size);
    for (Index r = 0; r < 4; ++r) {
      double along = triangle(first + r, k) + moves[r];
      for (Index earlier = 0; earlier < r; ++earlier)
        along += moves[earlier] * overlaps[r][earlier];
      moves[r] = -strengths[r] * along;
      triangle(first + r, k) += moves[r];
    }
    add_four_multiples(&columns(k, 0), moves, normals, size);
  }
}

}  // namespace

// Blocked Householder QR, four reflectors at a time.
double absorb_rows(Matrix& triangle, const Matrix& rows) {
  Matrix columns = rows.transpose();
  for (Index first = 0; first < triangle.rows(); first += 4) {
    const Index end = std::min(first + 4, triangle.rows());
    const Index near = end - first == 4 ? end : triangle.cols();
    Four strengths{};
    for (Index j = first; j < end; ++j) {
      strengths[j - first] = make_reflector(triangle, columns, j);
      for (Index k = j + 1; k < near; ++k) reflect(triangle, columns, j, strengths[j - first], k);
    }
    if (near < triangle.cols()) reflect_by_four(triangle, columns, first, strengths);
  }
  return columns.bottomRows(triangle.cols() - triangle.rows()).squaredNorm();
}

}  // namespace trefoil
