#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/simd.hpp"

namespace trefoil {

/// Rules out nearly all points as the nearest to a row, without ever ruling out the true one.
///
/// |x - p|^2 = |x|^2 + 2 (|p|^2 / 2 - x.p), so the nearest point has the lowest score
/// |p|^2 / 2 - x.p. Here x and p are rounded to 16-bit integers, of which a vector multiplies eight
/// at once. Rounding moves x by at most e_x and p by at most e_p, and so a score by at most
/// |x| e_p + |p| e_x. A point that trails the lowest score by more than twice that cannot win.
class Shortlist {
 public:
  explicit Shortlist(const FloatMatrix& points);

  /// Goes through some rows in order, scoring four at a time.
  class Reader {
   public:
    /// With `two`, the runner-up is never ruled out either.
    Reader(const Shortlist& points, const FloatMatrix& rows, Index first, Index count, bool two);

    /// The next row's candidates, in order of index. It has none where it has blanks, or where so
    /// many are left that measuring all points is quicker.
    std::span<const Index> next();

   private:
    static constexpr Index group = 4;

    void round_group();
    void score_group();

    const Shortlist& points_;
    const FloatMatrix& rows_;
    Index row_;
    Index end_;
    bool two_;
    Index place_ = group;  ///< Of the next row within its group.
    std::vector<std::int16_t> rounded_;
    std::array<float, group> length_{};
    std::array<simd::Float4, group> lowest_{};
    std::vector<float> scores_;
    std::vector<Index> candidates_;
  };

 private:
  [[nodiscard]] float margin(float row_length) const;

  Index size_;   ///< Rounded up to a multiple of 16.
  Index pairs_;  ///< Of columns.
  float longest_;
  /// For eight points at a time, each pair of columns in turn.
  std::vector<std::int16_t> rounded_;
  std::vector<float> half_squares_;
};

}  // namespace trefoil
