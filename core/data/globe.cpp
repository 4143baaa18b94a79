#include "data/globe.hpp"

#include <Eigen/Geometry>
#include <cmath>
#include <numbers>

namespace trefoil::globe {
namespace {

using Direction = Eigen::Vector3d;

constexpr double mean_radius = 6371.0088;

/// From the Earth's center, with z toward the north pole.
Direction direction(const Matrix& places, Index i) {
  const double latitude = places(i, 0) * std::numbers::pi / 180;
  const double longitude = places(i, 1) * std::numbers::pi / 180;
  return {std::cos(latitude) * std::cos(longitude), std::cos(latitude) * std::sin(longitude),
          std::sin(latitude)};
}

/// The arc cosine of a . b would lose the digits of a short walk.
double arc(const Direction& a, const Direction& b) {
  return mean_radius * std::atan2(a.cross(b).norm(), a.dot(b));
}

}  // namespace

double kilometers(const Matrix& places, Index a, Index b) {
  return arc(direction(places, a), direction(places, b));
}

Matrix map_of(const Matrix& places) {
  Direction sum = Direction::Zero();
  for (Index i = 0; i < places.rows(); ++i) sum += direction(places, i);
  const Direction middle = sum.norm() > 1e-9 ? sum.normalized() : direction(places, 0);
  const double longitude = std::atan2(middle.y(), middle.x());
  const Direction east(-std::sin(longitude), std::cos(longitude), 0);
  const Direction north = middle.cross(east);
  Matrix points(places.rows(), 2);
  for (Index i = 0; i < places.rows(); ++i) {
    const Direction place = direction(places, i);
    const double bearing = std::atan2(place.dot(east), place.dot(north));
    points.row(i) = arc(middle, place) * Eigen::RowVector2d(std::sin(bearing), std::cos(bearing));
  }
  return points;
}

}  // namespace trefoil::globe
