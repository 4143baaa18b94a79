#include "som/lattice.hpp"

#include <cmath>

#include "maps.hpp"

namespace trefoil::test::maps {

using som::Lattice;
using som::Tiling;

namespace {

std::vector<int> neighbor_counts(const Lattice& lattice) {
  std::vector<int> counts(lattice.size());
  for (const auto& edge : lattice.edges()) {
    for (const Index unit : edge) ++counts[unit];
  }
  return counts;
}

}  // namespace

TEST_CASE("The middle of a 3 x 3 hexagonal map has six units at 1 and two at the root of 3") {
  const Lattice lattice(3, 3, Tiling::hexagonal);
  std::vector<float> squares(9);
  for (Index unit = 0; unit < 9; ++unit) squares[unit] = lattice.squared_distance(4, unit);
  CHECK(squares == std::vector<float>{3, 1, 1, 1, 0, 1, 3, 1, 1});
}

TEST_CASE("Units have the right numbers of neighbors") {
  CHECK(neighbor_counts({2, 3, Tiling::hexagonal}) == std::vector{2, 4, 3, 3, 4, 2});
  CHECK(neighbor_counts({4, 3, Tiling::hexagonal, true}) == std::vector(12, 6));
  CHECK(neighbor_counts({3, 3, Tiling::rectangular, true}) == std::vector(9, 4));
  CHECK(neighbor_counts({2, 2, Tiling::rectangular, true}) == std::vector(4, 2));
  CHECK(neighbor_counts({1, 5, Tiling::hexagonal, true}) == std::vector(5, 2));
}

TEST_CASE("A hexagonal torus with an odd number of rows is refused, and never chosen") {
  Object params{{"lattice", "hexagonal"}, {"toroidal", true}};
  for (const Index rows : {30, 60, 100, 150}) {
    CHECK(refusal(recipe("som", {{"inputs", noise(rows, 2)}}, params)) == "accepted");
  }
  CHECK(refusal(recipe("som", {{"inputs", noise(9, 2)}}, params.set("rows", 3))) ==
        "range params.rows");
}

}  // namespace trefoil::test::maps
