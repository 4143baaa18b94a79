#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/simd.hpp"

/// The integer loops of recall, on 128-bit vectors. All of them are exact.
namespace trefoil::hopfield {

/// A neuron's output as +1 or -1, or 0 while it is unknown.
using Spin = std::int8_t;
using Spins = std::vector<Spin>;

/// The number of places at which `a` and `b` are equal.
Index agreements(std::span<const Spin> a, std::span<const Spin> b);

using simd::Short8;

/// Rows for the loops below are padded with zeros to a multiple of this.
inline constexpr Index short_lanes = 8;

inline Short8 load_shorts(const std::int16_t* from) { return simd::load<Short8>(from); }
inline Short8 load_shorts(const Spin* from) {
  using Byte8 = std::int8_t __attribute__((vector_size(8)));
  return __builtin_convertvector(simd::load<Byte8>(from), Short8);
}

/// sum_k a_k b_k
template <class Narrow>
std::int32_t dot(const Spin* a, const Narrow* b, Index size) {
  const auto products = [&](Index k) {
    return simd::dot_pairs(load_shorts(a + k), load_shorts(b + k));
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
