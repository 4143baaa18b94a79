#include "base/point_set.hpp"

#include <algorithm>
#include <cmath>

#include "base/shortlist.hpp"

namespace trefoil {
namespace {

using simd::Float4;
using simd::Int4;

constexpr Index block_size = PointSet::block_size;
constexpr float unreached = std::numeric_limits<float>::infinity();
/// The last block is filled up with points that are too far away to be anyone's nearest.
constexpr float far_away = 1e30F;

/// One number for each point of a block.
using Block = std::array<Float4, 4>;

Block load_block(const float* from) {
  return {simd::load(from), simd::load(from + 4), simd::load(from + 8), simd::load(from + 12)};
}

bool has_blanks(const float* x, Index columns) {
  bool found = false;
  for (Index j = 0; j < columns; ++j) found |= std::isnan(x[j]);
  return found;
}

bool any_moves(const Block& share) {
  const Float4 total = (share[0] + share[1]) + (share[2] + share[3]);
  return simd::bits(total > PointSet::negligible_share) != 0;
}

Float4 squared(Float4 a) { return a * a; }

/// `Columns` is an Index, or a constant for which the compiler unrolls the loop.
template <bool may_be_blank, class Columns>
Block block_distances(const float* block, const float* x, Columns columns) {
  Block sums{};
  for (Index j = 0; j < columns; ++j, block += block_size) {
    if (may_be_blank && std::isnan(x[j])) continue;
    for (Index v = 0; v < 4; ++v) sums[v] += squared(simd::load(block + 4 * v) - x[j]);
  }
  return sums;
}

/// Pulls a block toward x, and measures it from `next` while its numbers are still in registers.
template <class Columns>
Block pull_block(float* block, const float* x, const Block& share, const float* next,
                 Columns columns) {
  Block sums{};
  for (Index j = 0; j < columns; ++j, block += block_size) {
    const float toward = x[j];
    const float from = next[j];
    for (Index v = 0; v < 4; ++v) {
      Float4 p = simd::load(block + 4 * v);
      p += share[v] * (toward - p);
      simd::store(block + 4 * v, p);
      sums[v] += squared(p - from);
    }
  }
  return sums;
}

/// Follows the smallest distance so far in each lane, and its block, without a branch.
class Contest {
 public:
  void enter(const Block& distance, Index first) {
    const Float4 least =
        simd::min(simd::min(distance[0], distance[1]), simd::min(distance[2], distance[3]));
    const Int4 here = Int4{} + static_cast<std::int32_t>(first);
    block_ = least < least_ ? here : block_;
    least_ = simd::min(least_, least);
  }

  /// The first point of the first block that holds the smallest distance.
  [[nodiscard]] Index leading_block() const {
    const Int4 tied = least_ == simd::least(least_) ? block_ : Int4{} + INT32_MAX;
    return std::min(std::min(tied[0], tied[1]), std::min(tied[2], tied[3]));
  }

  [[nodiscard]] Nearest winner(const Block& distance, Index first) const {
    const Float4 least = simd::least(least_);
    unsigned tied = 0;
    for (Index v = 0; v < 4; ++v) tied |= simd::bits(distance[v] == least) << (4 * v);
    return {first + std::countr_zero(tied) % block_size, least[0]};
  }

 private:
  Float4 least_ = simd::splat(unreached);
  Int4 block_{};
};

template <class Columns>
Nearest pull_and_search(float* blocks, Index size, const float* x, const float* shares,
                        const float* next, Columns columns) {
  Contest contest;
  for (Index i = 0; i < size; i += block_size) {
    float* block = blocks + i * columns;
    const Block share = load_block(shares + i);
    contest.enter(any_moves(share) ? pull_block(block, x, share, next, columns)
                                   : block_distances<false>(block, next, columns),
                  i);
  }
  const Index first = contest.leading_block();
  return contest.winner(block_distances<false>(blocks + first * columns, next, columns), first);
}

bool beats(Nearest a, Nearest b) {
  return a.squared_distance < b.squared_distance ||
         (a.squared_distance == b.squared_distance && a.index < b.index);
}

void consider(TwoNearest& best, Nearest candidate) {
  if (beats(candidate, best[0])) {
    best = {candidate, best[0]};
  } else if (beats(candidate, best[1])) {
    best[1] = candidate;
  }
}

constexpr TwoNearest nobody{{{0, unreached}, {0, unreached}}};

}  // namespace

PointSet::PointSet(const FloatMatrix& points)
    : size_(points.rows()),
      dimensions_(points.cols()),
      blocks_(padded_size() * dimensions_, far_away) {
  for (Index i = 0; i < size_; ++i) {
    float* first = &blocks_[(i - i % block_size) * dimensions_ + i % block_size];
    for (Index j = 0; j < dimensions_; ++j) first[j * block_size] = points(i, j);
  }
}

FloatMatrix PointSet::points() const {
  FloatMatrix points(size_, dimensions_);
  for (Index i = 0; i < size_; ++i) {
    const float* first = block_of(i) + i % block_size;
    for (Index j = 0; j < dimensions_; ++j) points(i, j) = first[j * block_size];
  }
  return points;
}

void PointSet::squared_distances(const float* x, float* out) const {
  for (Index i = 0; i < size_; i += block_size) {
    const Block distances = block_distances<true>(block_of(i), x, dimensions_);
    if (i + block_size <= size_) {
      simd::store(out + i, distances);
    } else {
      std::memcpy(out + i, distances.data(), (size_ - i) * sizeof(float));
    }
  }
}

/// Adds in the same order as a lane of `block_distances`, and so gives the same bits.
float PointSet::squared_distance(const float* x, Index i) const {
  const float* p = block_of(i) + i % block_size;
  float sum = 0;
  for (Index j = 0; j < dimensions_; ++j, p += block_size) sum += (*p - x[j]) * (*p - x[j]);
  return sum;
}

Nearest PointSet::nearest(const float* x) const {
  Contest contest;
  for (Index i = 0; i < size_; i += block_size) {
    contest.enter(block_distances<true>(block_of(i), x, dimensions_), i);
  }
  const Index first = contest.leading_block();
  return contest.winner(block_distances<true>(block_of(first), x, dimensions_), first);
}

Nearest PointSet::nearest_among(const float* x, std::span<const Index> candidates) const {
  return candidates.empty() ? nearest(x) : two_nearest_among(x, candidates)[0];
}

TwoNearest PointSet::two_nearest_among(const float* x, std::span<const Index> candidates) const {
  TwoNearest best = nobody;
  for (const Index i : candidates) consider(best, {i, squared_distance(x, i)});
  if (!candidates.empty()) return best;
  for (Index i = 0; i < size_; i += block_size) {
    const auto distances = std::bit_cast<std::array<float, block_size>>(
        block_distances<true>(block_of(i), x, dimensions_));
    for (Index k = 0; k < std::min(block_size, size_ - i); ++k) {
      consider(best, {i + k, distances[k]});
    }
  }
  return best;
}

/// Measures only the points that a rough, quick pass cannot rule out.
template <class Result>
void PointSet::search(const FloatMatrix& rows, Index first, std::span<Result> results) const {
  constexpr bool wants_two = std::same_as<Result, TwoNearest>;
  if (!shortlist_) shortlist_ = std::make_shared<const Shortlist>(points());
  Shortlist::Reader reader(*shortlist_, wants_two);
  for (Result& result : results) {
    const float* x = rows.row(first++).data();
    const std::span<const Index> candidates = reader.candidates(x);
    if constexpr (std::same_as<Result, Index>) {
      result = candidates.size() == 1 ? candidates[0] : nearest_among(x, candidates).index;
    } else if constexpr (wants_two) {
      result = two_nearest_among(x, candidates);
    } else {
      result = nearest_among(x, candidates);
    }
  }
}

void PointSet::nearest(const FloatMatrix& rows, Index first, std::span<Nearest> winners) const {
  if (!is_small()) return search(rows, first, winners);
  for (Nearest& winner : winners) winner = nearest(rows.row(first++).data());
}

void PointSet::nearest(const FloatMatrix& rows, Index first, std::span<Index> winners) const {
  if (!is_small()) return search(rows, first, winners);
  for (Index& winner : winners) winner = nearest(rows.row(first++).data()).index;
}

void PointSet::two_nearest(const FloatMatrix& rows, Index first,
                           std::span<TwoNearest> winners) const {
  search(rows, first, winners);
}

void PointSet::pull(const float* x, const float* shares) {
  shortlist_.reset();
  for (Index i = 0; i < size_; i += block_size) {
    const Block share = load_block(shares + i);
    if (!any_moves(share)) continue;
    for (Index j = 0; j < dimensions_; ++j) {
      float* column = &blocks_[i * dimensions_ + j * block_size];
      if (!std::isnan(x[j])) pull_block(column, x + j, share, x + j, 1);
    }
  }
}

Nearest PointSet::pull_then_nearest(const float* x, const float* shares, const float* next) {
  if (has_blanks(x, dimensions_) || has_blanks(next, dimensions_)) {
    pull(x, shares);
    return nearest(next);
  }
  shortlist_.reset();
  const auto with = [&](auto columns) {
    return pull_and_search(blocks_.data(), size_, x, shares, next, columns);
  };
  if (dimensions_ == 2) return with(std::integral_constant<Index, 2>());
  if (dimensions_ == 3) return with(std::integral_constant<Index, 3>());
  return with(dimensions_);
}

}  // namespace trefoil
