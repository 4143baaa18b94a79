#pragma once

#include <span>
#include <vector>

#include "base/simd.hpp"

namespace trefoil {

/// Rules out nearly all points as the nearest to a row, without ever ruling out the true one.
///
/// Similar points are kept together in balls of 16. No point of a ball with center c and radius R
/// is nearer to x than |x - c| - R, so most balls need not be opened.
///
/// The rest is measured roughly. |x - p|^2 = |x|^2 + 2 (|p|^2 / 2 - x.p), so the nearest point has
/// the lowest score |p|^2 / 2 - x.p. Here x and p are rounded to 16-bit integers, of which a vector
/// multiplies eight at once. Rounding moves x by at most e_x and p by at most e_p, and so a score
/// by at most |x| e_p + |p| e_x. A point that trails the lowest by more than twice that cannot win.
class Shortlist {
 public:
  explicit Shortlist(const FloatMatrix& points);

  /// Holds the working memory for one row after another.
  class Reader {
   public:
    /// With `two`, the runner-up is never ruled out either.
    Reader(const Shortlist& list, bool two);

    /// The points that may be nearest to x. There are none where x has blanks, or where so many are
    /// left that measuring all points is quicker.
    std::span<const Index> candidates(const float* x);

   private:
    bool round_row(const float* x);
    [[nodiscard]] Index nearest_ball();
    void choose_balls(Index first, float lead);
    [[nodiscard]] float lead_of(simd::Float4 lowest) const;
    [[nodiscard]] std::span<const Index> within(float limit);

    const Shortlist& list_;
    bool two_;
    std::vector<std::int16_t> row_;
    float squared_length_ = 0;
    float shrink_ = 0;  ///< From a product of integers back to x.p.
    float margin_ = 0;
    std::vector<float> center_scores_;
    std::vector<Index> opened_;
    Index opened_count_ = 0;
    std::vector<float> scores_;  ///< Of the points of the opened balls.
    std::vector<Index> candidates_;
  };

 private:
  /// Rounded points: for 16 at a time, each pair of columns in turn.
  struct Rounded {
    std::vector<std::int16_t> cells;
    std::vector<float> half_squares;
  };

  [[nodiscard]] Rounded round_points(const FloatMatrix& points,
                                     const std::vector<Index>& order) const;
  simd::Float4 score(const Rounded& points, std::span<const Index> blocks, const std::int16_t* row,
                     float shrink, float* scores) const;

  Index columns_;
  Index pairs_;  ///< Of columns.
  float longest_ = 0;
  std::vector<Index> order_;  ///< The points, ball by ball.
  Rounded points_;
  Rounded centers_;
  std::vector<Index> center_blocks_;
  std::vector<float> radii_;
};

}  // namespace trefoil
