#include <catch2/catch_approx.hpp>

#include "contract.hpp"
#include "tsp/network.hpp"

namespace trefoil::test::hopfield {

TEST_CASE("hopfield tours: both networks keep the contract") {
  for (const char* method : {"annealed", "classic"}) {
    check_contract(recipe("hopfield-tsp", {{"generator", "cities"}, {"count", 5}},
                          {{"method", method}, {"steps", 150}}));
  }
}

TEST_CASE("hopfield tours: a matrix that is no permutation is no tour") {
  using trefoil::tsp::read_tour;
  CHECK_FALSE(read_tour(FloatMatrix{{1, 1, 0}, {0, 0, 0}, {0, 0, 1}}).tour);
  CHECK(read_tour(FloatMatrix{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}).tour == Tour{2, 0, 1});
  const Object unsettled = open(recipe("hopfield-tsp", {{"generator", "cities"}}))->frame();
  CHECK(unsettled["tour"].is_null());
  CHECK(std::isnan(unsettled["length"].get<double>()));
}

TEST_CASE("hopfield tours: the way round a rectangle is found at any scale") {
  const Matrix corners{{0, 0}, {2, 1}, {2, 0}, {0, 1}, {1, 0}};
  for (const double scale : {1e-9, 1.0, 1e9}) {
    const Object data{{"cities", (corners.array() + 1000) * scale}};
    CHECK(finished(recipe("hopfield-tsp", data))->model()["length"].get<double>() ==
          Catch::Approx(6 * scale));
  }
}

TEST_CASE("hopfield tours: the explained terms add up to the step") {
  for (const char* method : {"annealed", "classic"}) {
    const auto run = open(recipe("hopfield-tsp", {{"generator", "cities"}}, {{"method", method}}));
    run->seek(3);
    const Value event = run->frame()["event"];
    const auto number = [&](const char* key) { return event[key].get<double>(); };
    const double drive =
        number("row") + number("column") + number("distance") + number("own") + number("bias");
    CHECK(number("before") + number("rate") * drive == Catch::Approx(number("after")));
  }
}

}  // namespace trefoil::test::hopfield
