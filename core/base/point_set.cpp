#include "base/point_set.hpp"

#include <algorithm>
#include <array>

namespace trefoil {
namespace {

constexpr Index block_size = 4 * simd::lanes;

std::array<float, block_size> block_distances(const float* block, const float* x, Index columns) {
  std::array<simd::Float4, 4> sums{};
  for (Index j = 0; j < columns; ++j, block += block_size) {
    for (Index v = 0; v < 4; ++v) {
      const simd::Float4 difference = x[j] - simd::load(block + v * simd::lanes);
      sums[v] += difference * difference;
    }
  }
  return std::bit_cast<std::array<float, block_size>>(sums);
}

}  // namespace

PointSet::PointSet(const FloatMatrix& points)
    : size_(points.rows()),
      dimensions_(points.cols()),
      blocks_((size_ + block_size - 1) / block_size * block_size * dimensions_) {
  for (Index i = 0; i < size_; ++i) {
    float* first = &blocks_[(i - i % block_size) * dimensions_ + i % block_size];
    for (Index j = 0; j < dimensions_; ++j) first[j * block_size] = points(i, j);
  }
}

void PointSet::squared_distances(const float* x, float* out) const {
  for (Index i = 0; i < size_; i += block_size) {
    const auto distances = block_distances(&blocks_[i * dimensions_], x, dimensions_);
    std::copy_n(distances.begin(), std::min(block_size, size_ - i), out + i);
  }
}

Nearest PointSet::nearest(const float* x) const {
  Nearest best{.index = 0, .squared_distance = std::numeric_limits<float>::infinity()};
  for (Index i = 0; i < size_; i += block_size) {
    const auto distances = block_distances(&blocks_[i * dimensions_], x, dimensions_);
    for (Index k = 0; k < std::min(block_size, size_ - i); ++k) {
      if (distances[k] < best.squared_distance) best = {i + k, distances[k]};
    }
  }
  return best;
}

void PointSet::nearest(const FloatMatrix& rows, Index first, std::span<Nearest> winners) const {
  for (Nearest& winner : winners) winner = nearest(rows.row(first++).data());
}

}  // namespace trefoil
