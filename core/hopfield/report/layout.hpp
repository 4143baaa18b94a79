#pragma once

#include <vector>

#include "base/types.hpp"

/// Where the terrain's valleys and its hill lie. Nothing here depends on an energy.
namespace trefoil::hopfield {

using Point = Eigen::Vector2d;

struct Disk {
  Point center;
  double radius;

  /// The point at a share of the way to the rim, on a bearing in radians from the x axis.
  [[nodiscard]] Point toward(double bearing, double share = 1) const;
};

/// How far the ball's bearing may swing to either side, in radians.
inline constexpr double swing = 0.4;
/// The bearing of the slope that is best seen from the near edge.
inline constexpr double far_right = 0.62;

/// Disks that do not overlap, on a floor from -1 to 1 in x and from -depth to depth in y. The near
/// edge cuts the first row open.
struct Layout {
  explicit Layout(Index count);

  /// A free disk that touches disk k where the ball has room to swing, on the far side if it can.
  [[nodiscard]] Disk free_disk_beside(Index k) const;

  std::vector<Disk> disks;
  double depth = 0;
};

}  // namespace trefoil::hopfield
