#include "base/shortlist.hpp"

#include <algorithm>
#include <cmath>

namespace trefoil {
namespace {

/// Vectors are stretched to this length before rounding, so their dot product fits in 32 bits.
constexpr float full_length = 32000;
constexpr float no_score = std::numeric_limits<float>::infinity();

/// Outside this range, squares would leave the range of a float. A blank row's length is outside.
bool is_ordinary(float length) { return length > 1e-12F && length < 1e16F; }

/// Adding 1.5 * 2^23 leaves the nearest whole number in a float's low bits.
std::int16_t nearest_short(float x) {
  return static_cast<std::int16_t>(std::bit_cast<std::int32_t>(x + 12582912));
}

/// At least the second lowest of all scores, given the lowest in each lane.
float second_lowest(simd::Float4 a) {
  return std::min(std::max(std::min(a[0], a[1]), std::min(a[2], a[3])),
                  std::min(std::max(a[0], a[1]), std::max(a[2], a[3])));
}

}  // namespace

Shortlist::Shortlist(const FloatMatrix& points)
    : size_((points.rows() + 15) & -16),
      pairs_((points.cols() + 1) / 2),
      rounded_(2 * size_ * pairs_),
      half_squares_(size_, no_score) {
  float largest = 0;
  for (Index i = 0; i < points.rows(); ++i) {
    half_squares_[i] = points.row(i).squaredNorm() / 2;
    largest = std::max(largest, half_squares_[i]);
  }
  longest_ = std::sqrt(2 * largest);
  if (!is_ordinary(longest_)) return;
  const float stretch = full_length / longest_;
  for (Index i = 0; i < points.rows(); ++i) {
    std::int16_t* first = &rounded_[2 * ((i & -8) * pairs_ + i % 8)];
    for (Index j = 0; j < points.cols(); ++j) {
      first[16 * (j / 2) + j % 2] = nearest_short(points(i, j) * stretch);
    }
  }
}

/// Twice the largest error of a score: from the rounding to integers, where each coordinate is off
/// by about a half, and from the floats in which the scores and the exact distances are summed.
float Shortlist::margin(float row_length) const {
  const auto columns = static_cast<float>(2 * pairs_);
  const float integers = 1.02F * std::sqrt(columns) / full_length * row_length * longest_;
  const float floats = (columns + 8) * 0x1p-24F * (row_length + longest_) * (row_length + longest_);
  return 2 * (integers + floats);
}

Shortlist::Reader::Reader(const Shortlist& points, const FloatMatrix& rows, Index first,
                          Index count, bool two)
    : points_(points),
      rows_(rows),
      row_(first),
      end_(first + count),
      two_(two),
      rounded_(2 * group * points.pairs_),
      scores_(group * points.size_),
      candidates_(points.size_) {}

void Shortlist::Reader::round_group() {
  for (Index r = 0; r < std::min(group, end_ - row_); ++r) {
    const float* x = rows_.row(row_ + r).data();
    length_[r] = std::max(rows_.row(row_ + r).norm(), 2e-12F);
    if (!is_ordinary(length_[r])) continue;
    const float stretch = full_length / length_[r];
    std::int16_t* rounded = &rounded_[2 * r * points_.pairs_];
    for (Index j = 0, columns = rows_.cols(); j < columns; ++j) {
      rounded[j] = nearest_short(x[j] * stretch);
    }
  }
}

/// A small matrix product: four rows by eight points at a time, all held in registers.
void Shortlist::Reader::score_group() {
  using simd::Float4;
  using simd::Int4;
  using simd::Short8;
  const Index size = points_.size_;
  const Index pairs = points_.pairs_;
  const std::int16_t* p = points_.rounded_.data();
  const float* half_squares = points_.half_squares_.data();
  const std::int16_t* x = rounded_.data();
  float* scores = scores_.data();
  const Float4 shrink = simd::load(length_.data()) * (points_.longest_ / full_length / full_length);
  std::array<Float4, group> lowest;
  lowest.fill(simd::splat(no_score));

  for (Index i = 0; i < size; i += 8) {
    std::array<std::array<Int4, 2>, group> dots{};
    for (Index j = 0; j < pairs; ++j, p += 16) {
      const std::array points{simd::load<Short8>(p), simd::load<Short8>(p + 8)};
      for (Index r = 0; r < group; ++r) {
        const auto pair =
            std::bit_cast<Short8>(Int4{} + simd::load<std::int32_t>(x + 2 * (r * pairs + j)));
        for (Index v = 0; v < 2; ++v) dots[r][v] += simd::dot_pairs(pair, points[v]);
      }
    }
    for (Index r = 0; r < group; ++r) {
      for (Index v = 0; v < 2; ++v) {
        const Float4 score = simd::load(half_squares + i + 4 * v) -
                             shrink[r] * __builtin_convertvector(dots[r][v], Float4);
        simd::store(scores + r * size + i + 4 * v, score);
        lowest[r] = simd::min(lowest[r], score);
      }
    }
  }
  lowest_ = lowest;
}

std::span<const Index> Shortlist::Reader::next() {
  if (place_ == group) {
    round_group();
    score_group();
    place_ = 0;
  }
  const Index r = place_++;
  ++row_;
  if (!is_ordinary(length_[r]) || !is_ordinary(points_.longest_)) return {};
  const float lead = two_ ? second_lowest(lowest_[r]) : simd::least(lowest_[r])[0];
  const float limit = lead + points_.margin(length_[r]);
  if (!std::isfinite(limit)) return {};

  const Index size = points_.size_;
  const float* scores = &scores_[r * size];
  Index count = 0;
  for (Index i = 0; i < size; i += 16) {
    const auto within = [&](Index v) { return simd::load(scores + i + 4 * v) <= limit; };
    if (simd::bits(within(0) | within(1) | within(2) | within(3)) == 0) continue;
    unsigned left = 0;
    for (Index v = 0; v < 4; ++v) left |= simd::bits(within(v)) << (4 * v);
    for (; left != 0; left &= left - 1) candidates_[count++] = i + std::countr_zero(left);
  }
  return std::span(candidates_).first(count > 8 + size / 16 ? 0 : count);
}

}  // namespace trefoil
