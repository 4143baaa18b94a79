#include "fast/search/balls.hpp"

#include <algorithm>
#include <span>

namespace trefoil {
namespace {

struct Placed {
  float along;
  Index point;
};

using Part = std::span<Placed>;

Eigen::RowVectorXf mean_of(const FloatMatrix& points, Part part) {
  Eigen::RowVectorXf sum = Eigen::RowVectorXf::Zero(points.cols());
  for (const Placed& placed : part) sum += points.row(placed.point);
  return sum / static_cast<float>(part.size());
}

/// Halves the points across a direction in which they spread, and so on down to whole balls. The
/// direction starts as a guess, and is twice redrawn from one half's mean to the other's.
void split(const FloatMatrix& points, Part part, std::vector<Part>& balls) {
  if (std::ssize(part) <= Balls::size) return balls.push_back(part);
  const Index half = (std::ssize(part) + Balls::size - 1) / Balls::size / 2 * Balls::size;
  Eigen::RowVectorXf direction = points.row(part.back().point) - points.row(part.front().point);
  for (int round = 0; round < 3; ++round) {
    if (round > 0)
      direction = mean_of(points, part.subspan(half)) - mean_of(points, part.first(half));
    for (Placed& placed : part) placed.along = points.row(placed.point).dot(direction);
    std::ranges::nth_element(part, part.begin() + half, {}, &Placed::along);
  }
  split(points, part.first(half), balls);
  split(points, part.subspan(half), balls);
}

}  // namespace

Balls::Balls(const FloatMatrix& points) {
  std::vector<Placed> placed(points.rows());
  for (Index i = 0; i < points.rows(); ++i) placed[i].point = i;
  std::vector<Part> parts;
  split(points, placed, parts);

  members.resize(parts.size() * size, empty_place);
  centers.resize(std::ssize(parts), points.cols());
  radii.resize(parts.size() + size);
  for (Index ball = 0; ball < count(); ++ball) {
    centers.row(ball) = mean_of(points, parts[ball]);
    Index place = ball * size;
    for (const auto [along, i] : parts[ball]) {
      members[place++] = i;
      radii[ball] = std::max(radii[ball], 1.001F * (points.row(i) - centers.row(ball)).norm());
    }
  }
}

}  // namespace trefoil
