#include "base/point_set.hpp"

#include <algorithm>
#include <cmath>

#include "base/search/shortlist.hpp"

namespace trefoil {
namespace {

using simd::Float4;
using simd::Int4;

constexpr Index block_size = PointSet::block_size;
constexpr float unreached = std::numeric_limits<float>::infinity();
/// The last block is filled up with points that are too far away to be anyone's nearest.
constexpr float far_away = 1e30F;

/// One number for each point of a block.
using Block = simd::Float16;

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
    const Float4 least = simd::least_by_lane(distance);
    const Int4 here = Int4{} + static_cast<std::int32_t>(first);
    block_ = least < least_ ? here : block_;
    least_ = simd::min(least_, least);
  }

  /// The first point of the first block that holds the smallest distance.
  [[nodiscard]] Index leading_block() const {
    const Int4 tied = least_ == simd::least(least_) ? block_ : Int4{} + INT32_MAX;
    return std::min(std::min(tied[0], tied[1]), std::min(tied[2], tied[3]));
  }

 private:
  Float4 least_ = simd::splat(unreached);
  Int4 block_{};
};

/// The nearest point of the block that starts at `first`.
Nearest winner_of(const Block& distance, Index first) {
  const Float4 least = simd::least(simd::least_by_lane(distance));
  return {first + std::countr_zero(simd::at_most(distance, least)) % block_size, least[0]};
}

template <bool may_be_blank>
Nearest search_all(const float* blocks, Index size, const float* x, Index columns) {
  const auto distances = [&](Index first) {
    return block_distances<may_be_blank>(blocks + first * columns, x, columns);
  };
  if (size <= block_size) return winner_of(distances(0), 0);
  Contest contest;
  for (Index i = 0; i < size; i += block_size) contest.enter(distances(i), i);
  const Index first = contest.leading_block();
  return winner_of(distances(first), first);
}

template <class Columns>
Nearest pull_and_search(float* blocks, Index size, const float* x, const float* shares,
                        const float* next, Columns columns) {
  Contest contest;
  for (Index i = 0; i < size; i += block_size) {
    float* block = blocks + i * columns;
    const Block share = simd::load<Block>(shares + i);
    contest.enter(any_moves(share) ? pull_block(block, x, share, next, columns)
                                   : block_distances<false>(block, next, columns),
                  i);
  }
  const Index first = contest.leading_block();
  return winner_of(block_distances<false>(blocks + first * columns, next, columns), first);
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

/// |x - p|^2 for four pairs at once. Each is added in the same order as a lane of
/// `block_distances`, and so has the same bits.
Float4 pair_distances(const std::array<const float*, 4>& x, const std::array<const float*, 4>& p,
                      Index columns) {
  Float4 sums{};
  Index j = 0;
  for (; j + 4 <= columns; j += 4) {
    Block squares{};
    for (Index v = 0; v < 4; ++v) squares[v] = squared(simd::load(p[v] + j) - simd::load(x[v] + j));
    for (const Float4 column : simd::transposed(squares)) sums += column;
  }
  for (; j < columns; ++j) {
    sums += squared(Float4{p[0][j], p[1][j], p[2][j], p[3][j]} -
                    Float4{x[0][j], x[1][j], x[2][j], x[3][j]});
  }
  return sums;
}

/// For `count` rows from `x` on; `nobody` where a row has no candidate. Where only the index
/// matters, a lone candidate is not measured.
std::vector<TwoNearest> best_candidates(const Shortlist& list, const float* x, Index count,
                                        bool two, bool index_only) {
  auto candidates = list.candidates(x, count, two);
  std::vector<TwoNearest> best(count, nobody);
  if (index_only) {
    std::vector<Index> rivals(count);
    for (const auto [row, point] : candidates) ++rivals[row];
    for (const auto [row, point] : candidates)
      best[row][0] = {point, rivals[row] == 1 ? 0 : unreached};
    std::erase_if(candidates, [&](auto candidate) { return rivals[candidate.row] == 1; });
  }
  const Index columns = list.points().cols();
  for (Index k = 0; k < std::ssize(candidates); k += 4) {
    const auto four =
        std::span(candidates).subspan(k, std::min<Index>(4, std::ssize(candidates) - k));
    std::array<const float*, 4> rows{};
    std::array<const float*, 4> points{};
    for (std::size_t v = 0; v < 4; ++v) {
      const auto [row, point] = four[std::min(v, four.size() - 1)];
      rows[v] = x + row * columns;
      points[v] = list.points().row(point).data();
    }
    const auto distances =
        std::bit_cast<std::array<float, 4>>(pair_distances(rows, points, columns));
    for (std::size_t v = 0; v < four.size(); ++v)
      consider(best[four[v].row], {four[v].point, distances[v]});
  }
  return best;
}

}  // namespace

PointSet::PointSet(const FloatMatrix& points)
    : size_(points.rows()),
      dimensions_(points.cols()),
      blocks_(padded_size() * dimensions_, far_away) {
  const Index columns = dimensions_;
  for (Index i = 0; i < size_; ++i) {
    float* first = &blocks_[(i & -block_size) * columns + i % block_size];
    const float* point = points.row(i).data();
    for (Index j = 0; j < columns; ++j) first[j * block_size] = point[j];
  }
}

FloatMatrix PointSet::points() const {
  const Index columns = dimensions_;
  FloatMatrix points(size_, columns);
  for (Index i = 0; i < size_; ++i) {
    const float* first = block_of(i) + i % block_size;
    float* point = points.row(i).data();
    for (Index j = 0; j < columns; ++j) point[j] = first[j * block_size];
  }
  return points;
}

void PointSet::squared_distances(const float* x, float* out) const {
  const Index whole = size_ & -block_size;
  for (Index i = 0; i < whole; i += block_size) {
    simd::store(out + i, block_distances<true>(block_of(i), x, dimensions_));
  }
  if (whole == size_) return;
  const Block last = block_distances<true>(block_of(whole), x, dimensions_);
  std::memcpy(out + whole, last.data(), (size_ - whole) * sizeof(float));
}

Nearest PointSet::nearest(const float* x) const {
  return has_blanks(x, dimensions_) ? search_all<true>(blocks_.data(), size_, x, dimensions_)
                                    : search_all<false>(blocks_.data(), size_, x, dimensions_);
}

TwoNearest PointSet::two_nearest(const float* x) const {
  TwoNearest best = nobody;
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
  constexpr bool two = std::same_as<Result, TwoNearest>;
  if (!shortlist_) shortlist_ = std::make_shared<const Shortlist>(points());
  for (Index done = 0; done < std::ssize(results); done += shortlist_->batch_size()) {
    const Index count = std::min(shortlist_->batch_size(), std::ssize(results) - done);
    const float* x = rows.row(first + done).data();
    const std::vector<TwoNearest> best =
        best_candidates(*shortlist_, x, count, two, std::same_as<Result, Index>);
    for (Index i = 0; i < count; ++i, x += dimensions_) {
      const bool found = best[i][0].squared_distance < unreached;
      if constexpr (two) {
        results[done + i] = found ? best[i] : two_nearest(x);
      } else if constexpr (std::same_as<Result, Index>) {
        results[done + i] = found ? best[i][0].index : nearest(x).index;
      } else {
        results[done + i] = found ? best[i][0] : nearest(x);
      }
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
    const Block share = simd::load<Block>(shares + i);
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
