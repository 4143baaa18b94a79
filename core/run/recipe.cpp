#include "run/recipe.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "run/outline.hpp"

namespace trefoil {
namespace {

std::vector<Field> read_edits(const Field& field) {
  if (!field.given()) return {};
  std::vector<Field> edits = field.items();
  limits::check(static_cast<double>(edits.size()), limits::edits, field.path(), "edits");
  double earliest = 1;
  for (const Field& edit : edits) earliest = edit["step"].whole_number(earliest, double{the_end});
  return edits;
}

Generator::Made generate(const Field& data, const std::vector<Generator>& generators,
                         std::uint32_t seed) {
  std::vector<std::string_view> names;
  names.reserve(generators.size());
  for (const Generator& generator : generators) names.emplace_back(generator.name);
  Random random(seed, Stream::data);
  return generators[data["generator"].choice(names)].make(data, random);
}

const Value& default_of(const Value& spec, const Value& params) {
  const Value& plain = spec["plain"];
  const bool is_plain = !plain.is_null() && is_set(params[plain["key"].get<std::string>()]);
  return (is_plain ? plain : spec)["initial"];
}

}  // namespace

void check_format(const Field& recipe) {
  const Field version = recipe["version"];
  if (version.number() != format_version) {
    version.refuse(Fault::version, "is " + text(version.number()) +
                                       ", and this release reads format " + text(format_version));
  }
  recipe.allow_only({"version", "network", "seed", "data", "params", "edits", "auto"});
}

Recipe read_recipe(const Field& recipe, const std::vector<Generator>& generators) {
  const auto seed = static_cast<std::uint32_t>(
      recipe["seed"].given() ? recipe["seed"].whole_number(0, UINT32_MAX) : 1);
  const Field data = recipe["data"];
  const bool generated = data["generator"].given();
  const auto made =
      generated ? generate(data, generators, seed) : Generator::Made{{}, data.object()};
  return {
      .ingredients = {.seed = seed, .data = {made.data, data.path()}, .params = recipe["params"]},
      .edits = read_edits(recipe["edits"]),
      .chosen = recipe["auto"].given() ? recipe["auto"].strings() : std::vector<std::string>{},
      .generator_options = generated ? Value(made.options) : Value()};
}

Object complete_settings(const Recipe& recipe, const List& specs, const Object& params) {
  std::vector<std::string> chosen;
  for (const Value& spec : specs) {
    const auto& key = spec["key"].get<std::string>();
    const Value& given = recipe.ingredients.params.value();
    const bool chosen_now =
        (given[key].is_null() ? default_of(spec, given) : given[key]) == automatic;
    const bool chosen_before = std::ranges::find(recipe.chosen, key) != recipe.chosen.end();
    if (spec["automatic"].get<bool>() && (chosen_now || chosen_before)) chosen.push_back(key);
  }
  return {{"seed", recipe.ingredients.seed},       {"params", params}, {"auto", chosen},
          {"generator", recipe.generator_options}, {"data", Object()}, {"bounds", Object()}};
}

}  // namespace trefoil
