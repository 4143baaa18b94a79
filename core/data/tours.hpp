#pragma once

#include <optional>
#include <vector>

#include "base/data_form.hpp"
#include "base/record.hpp"
#include "data/generator.hpp"

namespace trefoil {

/// How far apart two cities are. `globe` gives kilometers along a great circle. The last three are
/// TSPLIB's, and give whole numbers.
enum class Metric { euclidean, globe, euc_2d, att, geo, ceil_2d };

/// Each city once, in the order visited. The way back to the first is implied.
using Tour = std::vector<Index>;

struct MeasuredTour {
  Tour tour;
  double length;
  TREFOIL_RECORD(MeasuredTour, tour, length)
};

struct Cities {
  /// (x, y); or (latitude, longitude), in degrees for `globe` and as degrees.minutes for `geo`.
  Matrix coordinates;
  Metric metric = Metric::euclidean;

  [[nodiscard]] Index size() const { return coordinates.rows(); }
  [[nodiscard]] double distance(Index a, Index b) const;
  [[nodiscard]] Matrix distances() const;
  [[nodiscard]] double length(const Tour& tour) const;

  [[nodiscard]] MeasuredTour measure(const Tour& tour) const { return {tour, length(tour)}; }
  /// (x, y) for drawing, with north up. Only latitudes and longitudes need a projection.
  [[nodiscard]] Matrix plane() const;
};

DataForm city_form();

/// Refuses more than `most` cities.
Cities read_cities(const Input& data, Index most);

/// Always goes on to the nearest city that has not been visited, starting from the first.
Tour nearest_neighbor_tour(const Cities& cities);

/// Reverses stretches of the tour for as long as that shortens it.
Tour two_opt(const Cities& cities, Tour tour);

inline constexpr Index most_cities_solved_exactly = 16;

/// A shortest tour, or nothing for a map that is too large to solve exactly.
std::optional<Tour> optimal_tour(const Cities& cities);

/// `{generator: "cities", count}`: synthetic cities, uniform in the unit square.
Generator random_cities(Index count);

}  // namespace trefoil
