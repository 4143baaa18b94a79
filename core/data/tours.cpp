#include "data/tours.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "data/globe.hpp"

namespace trefoil {
namespace {

/// TSPLIB's published lengths depend on these two roundings.
constexpr double tsplib_pi = 3.141592;
constexpr double earth_radius = 6378.388;

/// 38.24 means 38 degrees and 24 minutes.
double decimal_degrees(double degrees_minutes) {
  const double degrees = std::trunc(degrees_minutes);
  return degrees + (degrees_minutes - degrees) * 5 / 3;
}

double geo_radians(double degrees_minutes) {
  return tsplib_pi * decimal_degrees(degrees_minutes) / 180;
}

/// Kilometers along a great circle, rounded up.
double geo_distance(const Matrix& places, Index a, Index b) {
  const double latitude_a = geo_radians(places(a, 0));
  const double latitude_b = geo_radians(places(b, 0));
  const double across = std::cos(geo_radians(places(a, 1)) - geo_radians(places(b, 1)));
  const double cosine = ((1 + across) * std::cos(latitude_a - latitude_b) -
                         (1 - across) * std::cos(latitude_a + latitude_b)) /
                        2;
  return std::floor(earth_radius * std::acos(std::clamp(cosine, -1.0, 1.0)) + 1);
}

void check_degrees(const Vector& angles, const std::string& name, double most) {
  Index city = 0;
  if (angles.cwiseAbs().maxCoeff(&city) <= most) return;
  throw Error(Fault::range, "data.cities",
              "A " + name + " must lie between −" + text(most) + " and " + text(most) +
                  " degrees, and cannot be " + text(angles(city)) + ".");
}

struct CityCount {
  Index count;
};

Object scatter_cities(const CityCount& options, Random& random) {
  Matrix cities(options.count, 2);
  for (Index i = 0; i < cities.size(); ++i) cities.data()[i] = random.uniform();
  return {{"cities", cities}};
}

}  // namespace

double Cities::distance(Index a, Index b) const {
  if (a == b) return 0;
  const double dx = coordinates(a, 0) - coordinates(b, 0);
  const double dy = coordinates(a, 1) - coordinates(b, 1);
  const double squared = dx * dx + dy * dy;
  switch (metric) {
    case Metric::globe:
      return globe::kilometers(coordinates, a, b);
    case Metric::euc_2d:
      return std::floor(std::sqrt(squared) + 0.5);
    case Metric::ceil_2d:
      return std::ceil(std::sqrt(squared));
    case Metric::att:
      return std::ceil(std::sqrt(squared / 10));
    case Metric::geo:
      return geo_distance(coordinates, a, b);
    case Metric::euclidean:
      break;
  }
  return std::sqrt(squared);
}

Matrix Cities::distances() const {
  Matrix d(size(), size());
  for (Index a = 0; a < size(); ++a) {
    for (Index b = 0; b <= a; ++b) d(a, b) = d(b, a) = distance(a, b);
  }
  return d;
}

double Cities::length(const Tour& tour) const {
  double sum = 0;
  for (std::size_t i = 0; i < tour.size(); ++i) {
    sum += distance(tour[i], tour[(i + 1) % tour.size()]);
  }
  return sum;
}

/// A degree of longitude is shorter than one of latitude by the cosine of the latitude.
Matrix Cities::plane() const {
  if (metric == Metric::globe) return globe::map_of(coordinates);
  if (metric != Metric::geo) return coordinates;
  const double shrink = std::cos(geo_radians(coordinates.col(0).mean()));
  Matrix points(size(), 2);
  for (Index i = 0; i < size(); ++i) {
    points(i, 0) = shrink * decimal_degrees(coordinates(i, 1));
    points(i, 1) = decimal_degrees(coordinates(i, 0));
  }
  return points;
}

DataForm city_form() {
  return {{{"cities", "matrix", "A row of two coordinates for each city.", true},
           {"metric", "text", "euclidean, globe, or TSPLIB's EUC_2D, CEIL_2D, ATT or GEO."},
           {"names", "labels", "Of the cities."}}};
}

Cities read_cities(const Input& data, Index most) {
  city_form().check(data);
  const Input input = data["cities"];
  const Matrix& coordinates = input.matrix();
  input.expect_size(coordinates.cols(), 2, "coordinates for each city");
  if (coordinates.rows() < 3) input.refuse(Fault::shape, "needs at least 3 cities to make a tour");
  limits::check(static_cast<double>(coordinates.rows()), static_cast<double>(most), input.path(),
                "cities");
  if (const Input names = data["names"]; names.given())
    names.expect_size(std::ssize(names.strings()), coordinates.rows(), "names, one for each city");
  Cities cities{coordinates};
  if (const Input metric = data["metric"]; metric.given())
    cities.metric = static_cast<Metric>(
        metric.choice({"euclidean", "globe", "EUC_2D", "ATT", "GEO", "CEIL_2D"}));
  if (cities.metric == Metric::globe) {
    check_degrees(coordinates.col(0), "latitude", 90);
    check_degrees(coordinates.col(1), "longitude", 360);
  }
  return cities;
}

Tour nearest_neighbor_tour(const Cities& cities) {
  Tour tour = first_indices(cities.size());
  for (auto next = tour.begin() + 1; next != tour.end(); ++next) {
    const auto from_last = [&](Index city) { return cities.distance(*(next - 1), city); };
    std::iter_swap(next, std::ranges::min_element(next, tour.end(), {}, from_last));
  }
  return tour;
}

/// Reversing the stretch b ... c swaps the legs a-b and c-d for a-c and b-d.
Tour two_opt(const Cities& cities, Tour tour) {
  const Index n = std::ssize(tour);
  const auto leg = [&](Index i, Index j) { return cities.distance(tour[i], tour[j % n]); };
  for (bool improved = true; improved;) {
    improved = false;
    for (Index a = 0; a + 2 < n; ++a) {
      for (Index c = a + 2; c < n; ++c) {
        const double before = leg(a, a + 1) + leg(c, c + 1);
        if (leg(a, c) + leg(a + 1, c + 1) >= before * (1 - 1e-12)) continue;
        std::reverse(tour.begin() + a + 1, tour.begin() + c + 1);
        improved = true;
      }
    }
  }
  return tour;
}

/// Held and Karp. With the last city as home, the shortest path from home through the set S that
/// ends at j is best(S, j) = min over i in S - j of best(S - j, i) + d_ij.
std::optional<Tour> optimal_tour(const Cities& cities) {
  if (cities.size() > most_cities_solved_exactly) return std::nullopt;
  const Matrix d = cities.distances();
  const Index home = cities.size() - 1;
  const auto bit = [](Index city) { return Index{1} << city; };
  Matrix best = Matrix::Constant(bit(home), home, infinity);
  const auto ways_to = [&](Index city, Index set) {
    return best.row(set) + d.row(city).head(home);
  };
  for (Index set = 1; set < bit(home); ++set) {
    for (Index j = 0; j < home; ++j) {
      if ((set & bit(j)) == 0) continue;
      best(set, j) = set == bit(j) ? d(home, j) : ways_to(j, set - bit(j)).minCoeff();
    }
  }
  Tour tour{home};
  for (Index set = bit(home) - 1; set != 0; set -= bit(tour.back())) {
    Index previous = 0;
    ways_to(tour.back(), set).minCoeff(&previous);
    tour.push_back(previous);
  }
  std::ranges::rotate(tour, std::ranges::find(tour, 0));
  return tour;
}

Generator random_cities(Index count) {
  const Parameters<CityCount> table{{&CityCount::count,
                                     {.key = "count",
                                      .label = "Cities",
                                      .initial = count,
                                      .range = {3, 10'000},
                                      .slider = {4, count > 30 ? 200.0 : 50.0},
                                      .help = "How many synthetic cities to scatter."}}};
  return generator("cities", table, scatter_cities);
}

}  // namespace trefoil
