#include "base/random.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace trefoil {

/// Box and Muller: sqrt(-2 ln u) cos(2 pi v) is normal when u and v are uniform.
double Random::normal() {
  const double radius = std::sqrt(-2 * std::log(1 - uniform()));
  return radius * std::cos(2 * std::numbers::pi * uniform());
}

std::vector<Index> Random::sample(Index n, Index count) {
  std::vector<Index> indices = first_indices(n);
  count = std::min(count, n);
  for (Index i = 0; i < count; ++i) std::swap(indices[i], indices[i + below(n - i)]);
  indices.resize(count);
  return indices;
}

std::vector<Index> first_indices(Index n) {
  std::vector<Index> indices(n);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

}  // namespace trefoil
