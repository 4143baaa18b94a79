#pragma once

#include <cmath>

#include "fast/simd.hpp"

/// Loops over one row of data, which are run too often to go through Eigen's expressions.
namespace trefoil {

inline bool has_blanks(const float* x, Index columns) {
  simd::Int4 found{};
  Index j = 0;
  for (; j + simd::lanes <= columns; j += simd::lanes) found |= simd::is_blank(simd::load(x + j));
  bool rest = false;
  for (; j < columns; ++j) rest |= std::isnan(x[j]);
  return rest || simd::bits(found) != 0;
}

/// total += x
inline void add_row(const float* x, Index columns, double* total) {
  using Float2 = float __attribute__((vector_size(8)));
  using simd::Double2;
  Index j = 0;
  for (; j + 2 <= columns; j += 2) {
    const auto pair = __builtin_convertvector(simd::load<Float2>(x + j), Double2);
    simd::store(total + j, simd::load<Double2>(total + j) + pair);
  }
  if (j < columns) total[j] += x[j];
}

}  // namespace trefoil
