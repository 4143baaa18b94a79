#pragma once

#include <algorithm>
#include <span>
#include <type_traits>

#include "fast/simd.hpp"

namespace trefoil {

/// A row of numbers, and how much it counts.
template <class Number>
struct Weighted {
  Number weight;
  const Number* row;
};

/// sum = the sum of weight * row, for rows of `length` floats or doubles.
///
/// A stretch of the sum stays in registers while every row is added to it. The last stretch
/// overlaps the one before, and short rows take shorter stretches.
template <class Number, Index vectors = 8>
void weighted_sum(std::span<const Weighted<Number>> terms, Index length, Number* sum) {
  using Lanes = std::conditional_t<std::is_same_v<Number, float>, simd::Float4, simd::Double2>;
  using Part = std::conditional_t<vectors == 0, Number, Lanes>;
  constexpr Index parts = std::max<Index>(1, vectors);
  constexpr Index lanes = vectors == 0 ? 1 : sizeof(Lanes) / sizeof(Number);
  if constexpr (vectors > 0) {
    if (length < parts * lanes) return weighted_sum<Number, vectors / 4>(terms, length, sum);
  }
  for (Index done = 0; done < length; done += parts * lanes) {
    const Index first = std::min(done, length - parts * lanes);
    std::array<Part, parts> sums{};
    for (const auto& [weight, row] : terms) {
      for (Index v = 0; v < parts; ++v)
        sums[v] += weight * simd::load<Part>(row + first + v * lanes);
    }
    for (Index v = 0; v < parts; ++v) simd::store(sum + first + v * lanes, sums[v]);
  }
}

}  // namespace trefoil
