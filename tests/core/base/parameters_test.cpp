#include "base/parameters.hpp"

#include "recipes.hpp"

namespace trefoil::test {
namespace {

enum class Flavor { sweet, sour };

struct Dish {
  Index servings;
  std::optional<double> salt;
  Flavor flavor;
  Matrix layers;
};

Parameters<Dish> dish_table() {
  return {{&Dish::servings, {.key = "servings", .initial = 2, .range = {1, 9}}},
          {&Dish::salt, {.key = "salt", .initial = automatic, .range = {0, 1}}},
          {&Dish::flavor,
           {.key = "flavor", .initial = "sour", .choices = {{"sweet", ""}, {"sour", ""}}}},
          {&Dish::layers, {.key = "layers"}}};
}

std::string dish_refusal(const Object& given) {
  return refusal([&] { return dish_table().read({given, "params"}); });
}

}  // namespace

TEST_CASE("A parameter table fills in defaults and writes every value back") {
  const Dish dish = dish_table().read({Object{{"servings", 4}}, "params"});
  CHECK(dish.servings == 4);
  CHECK(dish.flavor == Flavor::sour);
  CHECK(dish_table().write(dish) == Object{{"servings", 4}, {"salt", "auto"}, {"flavor", "sour"}});
}

TEST_CASE("A parameter table names the cause of each refusal") {
  CHECK(dish_refusal({{"serving", 4}}) == "unknown params.serving");
  CHECK(dish_refusal({{"servings", 2.5}}) == "type params.servings");
  CHECK(dish_refusal({{"servings", 10}}) == "range params.servings");
  CHECK(dish_refusal({{"servings", "auto"}}) == "type params.servings");
  CHECK(dish_refusal({{"salt", blank}}) == "type params.salt");
  CHECK(dish_refusal({{"flavor", "hot"}}) == "range params.flavor");
  CHECK(dish_refusal({{"layers", List{}}}) == "shape params.layers");
  CHECK(dish_refusal({{"layers", List{Vector::Zero(2), Vector::Zero(3)}}}) ==
        "shape params.layers");
  CHECK(dish_refusal({{"layers", Matrix{{1, infinity}}}}) == "type params.layers");
  CHECK(dish_refusal({{"layers", Matrix{{1, blank}}}}) == "missing params.layers");
}

TEST_CASE("Messages group the digits of whole numbers") {
  CHECK(text(-123456) == "-123,456");
  CHECK(text(1000) == "1,000");
  CHECK(text(1234.5) == "1234.5");
}

}  // namespace trefoil::test
