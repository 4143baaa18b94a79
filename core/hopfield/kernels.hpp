#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/simd.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/// The integer loops of recall, on 128-bit vectors. All of them are exact.
namespace trefoil::hopfield {

/// A neuron's output as +1 or -1, or 0 while it is unknown.
using Spin = std::int8_t;
using Spins = std::vector<Spin>;

/// The number of places at which `a` and `b` are equal.
Index agreements(std::span<const Spin> a, std::span<const Spin> b);

using Short8 = std::int16_t __attribute__((vector_size(16)));

/// Rows for the loops below are padded with zeros to a multiple of this.
inline constexpr Index short_lanes = 8;

/// a_0 b_0 + a_1 b_1, a_2 b_2 + a_3 b_3, ...: one instruction in SSE and in wasm.
inline simd::Int4 multiply_pairs(Short8 a, Short8 b) {
#ifdef __SSE2__
  return std::bit_cast<simd::Int4>(
      _mm_madd_epi16(std::bit_cast<__m128i>(a), std::bit_cast<__m128i>(b)));
#else
  const auto pair = [&](int k) { return a[k] * b[k] + a[k + 1] * b[k + 1]; };
  return simd::Int4{pair(0), pair(2), pair(4), pair(6)};
#endif
}

inline Short8 load_shorts(const std::int16_t* from) { return simd::load<Short8>(from); }
inline Short8 load_shorts(const Spin* from) {
  using Byte8 = std::int8_t __attribute__((vector_size(8)));
  return __builtin_convertvector(simd::load<Byte8>(from), Short8);
}

/// sum_k a_k b_k
template <class Narrow>
std::int32_t dot(const Spin* a, const Narrow* b, Index size) {
  const auto products = [&](Index k) {
    return multiply_pairs(load_shorts(a + k), load_shorts(b + k));
  };
  simd::Int4 sums{};
  Index k = 0;
  for (; k + 4 * short_lanes <= size; k += 4 * short_lanes) {
    sums += (products(k) + products(k + 8)) + (products(k + 16) + products(k + 24));
  }
  for (; k < size; k += short_lanes) sums += products(k);
  sums += __builtin_shufflevector(sums, sums, 2, 3, 0, 1);
  return sums[0] + sums[1];
}

/// sums_k += factor * row_k
inline void add_multiple(std::int16_t* sums, std::int16_t factor, const Spin* row, Index size) {
  for (Index k = 0; k < size; k += short_lanes) {
    simd::store(sums + k, load_shorts(sums + k) + load_shorts(row + k) * factor);
  }
}

}  // namespace trefoil::hopfield
