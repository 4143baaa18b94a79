#include "data/tours.hpp"

#include <algorithm>
#include <catch2/catch_approx.hpp>

#include "recipes.hpp"

namespace trefoil::test::tours {
namespace {

Cities scattered(Index count, std::uint32_t seed) {
  Random random(seed, Stream::data);
  return read_cities({random_cities(count).make({Object{}, "data"}, random).data, "data"}, 100);
}

}  // namespace

TEST_CASE("each metric rounds as TSPLIB defines it") {
  const Matrix points{{0, 0}, {30, 40.4}};
  CHECK(Cities{points, Metric::euclidean}.distance(0, 1) == Catch::Approx(50.320572));
  CHECK(Cities{points, Metric::euc_2d}.distance(0, 1) == 50);
  CHECK(Cities{points, Metric::att}.distance(0, 1) == 16);
  // One and a half degrees of the equator are 166.99 km.
  CHECK(Cities{Matrix{{0, 0}, {0, 1.30}}, Metric::geo}.distance(0, 1) == 167);
}

TEST_CASE("the optimal tour is the shortest of all orders") {
  for (std::uint32_t seed = 1; seed <= 5; ++seed) {
    const Cities cities = scattered(2 + seed, seed);
    Tour order = first_indices(cities.size());
    double shortest = infinity;
    do {
      shortest = std::min(shortest, cities.length(order));
    } while (std::next_permutation(order.begin() + 1, order.end()));
    const Tour tour = optimal_tour(cities).value_or(Tour{});
    CHECK(std::ranges::is_permutation(tour, order));
    CHECK(cities.length(tour) == Catch::Approx(shortest));
  }
  CHECK_FALSE(optimal_tour(scattered(17, 1)));
}

TEST_CASE("2-opt uncrosses a square, and nearest neighbor walks a line") {
  const Cities square{Matrix{{0, 0}, {1, 1}, {1, 0}, {0, 1}}};
  CHECK(square.length(two_opt(square, {0, 1, 2, 3})) == 4);
  CHECK(nearest_neighbor_tour({Matrix{{0, 0}, {5, 0}, {1, 0}, {2, 0}}}) == Tour{0, 2, 3, 1});
}

TEST_CASE("cities are checked") {
  const auto read = [](const Object& data) {
    return refusal([&] { read_cities({data, "data"}, 4); });
  };
  CHECK(read({{"cities", Matrix::Zero(2, 2)}}) == "shape data.cities");
  CHECK(read({{"cities", Matrix::Zero(3, 3)}}) == "shape data.cities");
  CHECK(read({{"cities", Matrix::Zero(5, 2)}}) == "limit data.cities");
  CHECK(read({{"cities", Matrix::Zero(3, 2)}, {"metric", "MAN_2D"}}) == "range data.metric");
}

}  // namespace trefoil::test::tours
