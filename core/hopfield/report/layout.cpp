#include "hopfield/report/layout.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace trefoil::hopfield {
namespace {

using std::numbers::pi;

/// How many of `count` disks lie in a row. The far rows take what does not divide.
Index in_row(Index count, Index rows, Index row) { return (count + row) / rows; }

bool on_floor(const Layout& layout, const Point& point, double margin) {
  return std::abs(point.x()) + margin <= 1 && std::abs(point.y()) + margin <= layout.depth;
}

bool is_free(const Layout& layout, const Disk& disk) {
  return on_floor(layout, disk.center, disk.radius / 2) &&
         std::ranges::all_of(layout.disks, [&](const Disk& other) {
           return (other.center - disk.center).norm() > other.radius + disk.radius - 1e-9;
         });
}

/// Tries the bearings from 0 to `last`, and sizes up to 0.6 of the valley's.
Disk largest_beside(const Layout& layout, const Disk& valley, double last) {
  for (int size = 12; size > 0; --size) {
    for (int turn = 0; 0.05 * turn < last; ++turn) {
      const double bearing = 0.05 * turn;
      const Disk disk{valley.toward(bearing, 1 + size / 20.0), valley.radius * size / 20};
      const bool roomy = on_floor(layout, valley.toward(bearing - swing), 0) &&
                         on_floor(layout, valley.toward(bearing + swing), 0);
      if (roomy && is_free(layout, disk)) return disk;
    }
  }
  return {valley.toward(far_right), 0};
}

}  // namespace

Point Disk::toward(double bearing, double share) const {
  return center + share * radius * Point(std::cos(bearing), std::sin(bearing));
}

Layout::Layout(Index count) {
  const Index rows = 1 + Index{count > 2} + Index{count > 8};
  const double radius = std::min(0.66, 0.98 / static_cast<double>(in_row(count, rows, rows - 1)));
  double y = 0.3 * radius;
  for (Index row = 0; row < rows; ++row) {
    const Index across = in_row(count, rows, row);
    if (row > 0) y += radius * (across == in_row(count, rows, row - 1) ? 2 : std::sqrt(3.0));
    for (Index k = 0; k < across; ++k)
      disks.push_back({Point(static_cast<double>(2 * k + 1 - across) * radius, y), radius});
  }
  depth = std::max(0.5, (y + radius) / 2 + 0.02);
  for (Disk& disk : disks) {
    disk.center.y() -= depth;
    // Small disks stand apart, or a hill between them would be finer than the terrain's grid.
    if (count > 4) disk.radius *= 0.86;
  }
}

Disk Layout::free_disk_beside(Index k) const {
  const Disk behind = largest_beside(*this, disks[k], pi);
  return behind.radius >= disks[k].radius / 3 ? behind : largest_beside(*this, disks[k], 2 * pi);
}

}  // namespace trefoil::hopfield
