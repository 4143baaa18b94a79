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

std::vector<Index> even_sample(const std::vector<Index>& items, Index count) {
  std::vector<Index> kept = even_sample(std::ssize(items), count);
  for (Index& k : kept) k = items[k];
  return kept;
}

std::vector<Index> even_sample(Index n, Index count) {
  if (n <= count) return first_indices(n);
  // Within its stretch each pick shifts by the golden ratio, so that no period in the rows shows.
  const double stretch = static_cast<double>(n) / static_cast<double>(count);
  std::vector<Index> kept(count);
  for (Index k = 0; k < count; ++k) {
    const auto at = static_cast<double>(k);
    const double shift = std::fmod(at * 0.6180339887, 1) * std::floor(stretch);
    kept[k] = static_cast<Index>(at * stretch) + static_cast<Index>(shift);
  }
  return kept;
}

}  // namespace trefoil
