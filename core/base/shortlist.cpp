#include "base/shortlist.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/random.hpp"

namespace trefoil {
namespace {

constexpr Index ball_size = 16;
/// Vectors are stretched to this length before rounding, so their dot product fits in 32 bits.
constexpr float full_length = 32000;
constexpr float no_score = std::numeric_limits<float>::infinity();

Index balls_for(Index points) { return (points + ball_size - 1) / ball_size; }

/// Outside this range, squares would leave the range of a float. A blank row's length is outside.
bool is_ordinary(float length) { return length > 1e-12F && length < 1e16F; }

/// Adding 1.5 * 2^23 leaves the nearest whole number in a float's low bits.
std::int16_t nearest_short(float x) {
  return static_cast<std::int16_t>(std::bit_cast<std::int32_t>(x + 12582912));
}

/// Which of 16 scores are at most `limit`, as bits.
unsigned at_most(const float* scores, simd::Float4 limit) {
  unsigned found = 0;
  for (Index v = 0; v < 4; ++v) found |= simd::bits(simd::load(scores + 4 * v) <= limit) << (4 * v);
  return found;
}

struct Placed {
  float along;
  Index point;
};

/// Halves the points across a direction in which they spread, and so on down to whole balls. The
/// direction starts as a guess, and is twice redrawn from one half's mean to the other's.
void sort_into_balls(const FloatMatrix& points, std::span<Placed> part) {
  if (std::ssize(part) <= ball_size) return;
  const Index half = balls_for(std::ssize(part)) / 2 * ball_size;
  Eigen::RowVectorXf direction = points.row(part.back().point) - points.row(part.front().point);
  for (int round = 0; round < 3; ++round) {
    if (round > 0) {
      const float weight = static_cast<float>(half) / static_cast<float>(std::ssize(part) - half);
      direction.setZero();
      for (Index i = 0; i < std::ssize(part); ++i)
        direction += (i < half ? -1 : weight) * points.row(part[i].point);
    }
    for (Placed& placed : part) placed.along = points.row(placed.point).dot(direction);
    std::ranges::nth_element(part, part.begin() + half, {}, &Placed::along);
  }
  sort_into_balls(points, part.first(half));
  sort_into_balls(points, part.subspan(half));
}

}  // namespace

Shortlist::Shortlist(const FloatMatrix& points)
    : columns_(points.cols()), pairs_((columns_ + 1) / 2), order_(first_indices(points.rows())) {
  for (const Index i : order_) longest_ = std::max(longest_, points.row(i).norm());
  if (!is_ordinary(longest_)) return;

  std::vector<Placed> placed(points.rows());
  for (const Index i : order_) placed[i].point = i;
  sort_into_balls(points, placed);
  std::ranges::transform(placed, order_.begin(), &Placed::point);

  FloatMatrix centers = FloatMatrix::Zero(balls_for(points.rows()), columns_);
  center_blocks_ = first_indices(balls_for(centers.rows()));
  radii_.resize(center_blocks_.size() * ball_size);
  for (Index ball = 0; ball < centers.rows(); ++ball) {
    const Index first = ball * ball_size;
    const auto members =
        std::span(order_).subspan(first, std::min(ball_size, points.rows() - first));
    for (const Index i : members) centers.row(ball) += points.row(i);
    centers.row(ball) /= static_cast<float>(members.size());
    for (const Index i : members) {
      radii_[ball] = std::max(radii_[ball], 1.001F * (points.row(i) - centers.row(ball)).norm());
    }
  }
  points_ = round_points(points, order_);
  centers_ = round_points(centers, first_indices(centers.rows()));
}

Shortlist::Rounded Shortlist::round_points(const FloatMatrix& points,
                                           const std::vector<Index>& order) const {
  const Index size = balls_for(points.rows()) * ball_size;
  Rounded rounded{std::vector<std::int16_t>(2 * size * pairs_), std::vector<float>(size, no_score)};
  const float stretch = full_length / longest_;
  for (Index i = 0; i < points.rows(); ++i) {
    const auto point = points.row(order[i]);
    rounded.half_squares[i] = point.squaredNorm() / 2;
    std::int16_t* first = &rounded.cells[2 * ((i & -ball_size) * pairs_ + i % ball_size)];
    for (Index j = 0; j < columns_; ++j) {
      first[ball_size * (j & -2) + (j & 1)] = nearest_short(point(j) * stretch);
    }
  }
  return rounded;
}

/// Scores some blocks of 16 points, and returns the lowest score in each lane.
simd::Float4 Shortlist::score(const Rounded& points, std::span<const Index> blocks,
                              const std::int16_t* row, float shrink, float* scores) const {
  using simd::Int4;
  using simd::Short8;
  const Index pairs = pairs_;
  simd::Float4 lowest = simd::splat(no_score);
  for (const Index block : blocks) {
    const std::int16_t* p = &points.cells[2 * ball_size * pairs * block];
    const float* half_squares = &points.half_squares[ball_size * block];
    std::array<Int4, 4> dots{};
#pragma GCC unroll 4
    for (Index j = 0; j < pairs; ++j, p += 2 * ball_size) {
      const auto pair = std::bit_cast<Short8>(Int4{} + simd::load<std::int32_t>(row + 2 * j));
      for (Index v = 0; v < 4; ++v) dots[v] += simd::dot_pairs(pair, simd::load<Short8>(p + 8 * v));
    }
    for (Index v = 0; v < 4; ++v, scores += 4) {
      const simd::Float4 score = simd::load(half_squares + 4 * v) -
                                 shrink * __builtin_convertvector(dots[v], simd::Float4);
      simd::store(scores, score);
      lowest = simd::min(lowest, score);
    }
  }
  return lowest;
}

Shortlist::Reader::Reader(const Shortlist& list, bool two)
    : list_(list),
      two_(two),
      row_(2 * list.pairs_),
      center_scores_(list.radii_.size()),
      opened_(list.radii_.size() + 1),
      scores_(list.points_.half_squares.size()),
      candidates_(scores_.size()) {}

bool Shortlist::Reader::round_row(const float* x) {
  const Index columns = list_.columns_;
  const float longest = list_.longest_;
  squared_length_ = Eigen::Map<const FloatVector>(x, columns).squaredNorm();
  const float length = std::max(std::sqrt(squared_length_), 2e-12F);
  if (!is_ordinary(length) || !is_ordinary(longest)) return false;
  const float stretch = full_length / length;
  std::int16_t* rounded = row_.data();
  for (Index j = 0; j < columns; ++j) rounded[j] = nearest_short(x[j] * stretch);
  shrink_ = length * (longest / (full_length * full_length));

  // Twice the largest error of a score: from the integers, where each coordinate is off by about a
  // half, and from the floats in which the scores and the exact distances are summed.
  const auto n = static_cast<float>(columns);
  margin_ = 2 * (1.02F / full_length * std::sqrt(n) * length * longest +
                 (n + 8) * 0x1p-24F * (length + longest) * (length + longest));
  return true;
}

Index Shortlist::Reader::nearest_ball() {
  const simd::Float4 lowest = simd::least(list_.score(list_.centers_, list_.center_blocks_,
                                                      row_.data(), shrink_, center_scores_.data()));
  for (Index first = 0;; first += ball_size) {
    const unsigned found = at_most(&center_scores_[first], lowest);
    if (found != 0) return first + std::countr_zero(found);
  }
}

/// Adds the other balls that may hold a point within u, the distance that `lead` stands for:
/// those with |x - c|^2 <= (u + R)^2.
void Shortlist::Reader::choose_balls(Index first, float lead) {
  const float u = std::sqrt(std::max(0.F, squared_length_ + 2 * (lead + margin_)));
  const float rest = squared_length_ - 2 * margin_;
  center_scores_[first] = no_score;
  Index count = 1;
  for (Index i = 0; i < std::ssize(center_scores_); i += ball_size) {
    unsigned near = 0;
    for (Index k = 0; k < ball_size; k += simd::lanes) {
      const simd::Float4 reach = u + simd::load(&list_.radii_[i + k]);
      near |= simd::bits(rest + 2 * simd::load(&center_scores_[i + k]) < reach * reach) << k;
    }
    for (; near != 0; near &= near - 1) opened_[count++] = i + std::countr_zero(near);
  }
  opened_count_ = count;
}

/// The lowest score, or at least the second lowest, given the lowest in each lane.
float Shortlist::Reader::lead_of(simd::Float4 lowest) const {
  if (!two_) return simd::least(lowest)[0];
  const simd::Float4 partner = __builtin_shufflevector(lowest, lowest, 1, 0, 3, 2);
  const simd::Float4 winners = simd::min(lowest, partner);
  return std::min(std::max(winners[0], winners[2]), simd::least(simd::max(lowest, partner))[0]);
}

std::span<const Index> Shortlist::Reader::within(float limit) {
  if (!std::isfinite(limit)) return {};
  Index count = 0;
  for (Index k = 0; k < opened_count_; ++k) {
    unsigned left = at_most(&scores_[k * ball_size], simd::splat(limit));
    for (; left != 0; left &= left - 1) {
      candidates_[count++] = list_.order_[opened_[k] * ball_size + std::countr_zero(left)];
    }
  }
  return std::span(candidates_).first(count > 8 + std::ssize(scores_) / 16 ? 0 : count);
}

std::span<const Index> Shortlist::Reader::candidates(const float* x) {
  if (!round_row(x)) return {};
  const auto open = [&](Index first, Index last) {
    return list_.score(list_.points_, std::span(opened_).subspan(first, last - first), row_.data(),
                       shrink_, scores_.data() + first * ball_size);
  };
  opened_[0] = nearest_ball();
  const simd::Float4 lowest = open(0, 1);
  choose_balls(opened_[0], lead_of(lowest));
  return within(lead_of(simd::min(lowest, open(1, opened_count_))) + margin_);
}

}  // namespace trefoil
