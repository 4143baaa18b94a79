#pragma once

#include <span>
#include <vector>

#include "base/simd.hpp"

namespace trefoil {

/// The closest point to an input. Ties go to the lowest index.
struct Nearest {
  Index index = 0;
  float squared_distance = 0;
};

/// Points (centers or map units) laid out for measuring many distances at once: in blocks of 16,
/// and within a block column by column, so that one vector holds a coordinate of four points.
class PointSet {
 public:
  PointSet() = default;
  explicit PointSet(const FloatMatrix& points);

  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] Index dimensions() const { return dimensions_; }

  /// |x - p|^2 for each point p. `out` has `size()` places.
  void squared_distances(const float* x, float* out) const;

  [[nodiscard]] Nearest nearest(const float* x) const;

  /// The nearest point to each of the rows from `first` on, one for each place in `winners`. The
  /// indices that are in `winners` on entry are guesses: good ones may save time, and none can
  /// change the result.
  void nearest(const FloatMatrix& rows, Index first, std::span<Nearest> winners) const;

 private:
  Index size_ = 0;
  Index dimensions_ = 0;
  std::vector<float> blocks_;
};

}  // namespace trefoil
