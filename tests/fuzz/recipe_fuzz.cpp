#include "recipe_fuzz.hpp"

#include <algorithm>
#include <iterator>
#include <stdexcept>

#include "run/run.hpp"
#include "specimens.hpp"

namespace trefoil::test::fuzz {
namespace {

/// Multiply-adds for one seek, so that a long run cannot stall the fuzzer.
constexpr double allowance = 2e5;

const Object::Member& any_member(const Object& object, Dice& dice) {
  return *std::next(object.begin(), dice.below(std::distance(object.begin(), object.end())));
}

Value wild_value(Dice& dice) {
  return dice.pick({Value(),
                    true,
                    "",
                    "auto",
                    0,
                    1,
                    -1,
                    0.5,
                    1e-300,
                    1e300,
                    2147483648.,
                    1e15,
                    infinity,
                    blank,
                    List{},
                    List{Value()},
                    List{"a", 1},
                    Object{},
                    Vector(),
                    Matrix(),
                    Matrix(2, 0),
                    dice.row(dice.between(1, 5)),
                    dice.cells(dice.between(1, 5), dice.between(1, 5))});
}

/// Replaces one part of the value, at any depth.
Value damaged(const Value& value, Dice& dice) {
  if (const auto* object = value.get_if<Object>();
      object && *object != Object{} && !dice.one_in(16)) {
    const auto& [key, member] = any_member(*object, dice);
    return Object(*object).set(key, damaged(member, dice));
  }
  if (const auto* list = value.get_if<List>(); list && !list->empty() && !dice.one_in(4)) {
    List items = *list;
    Value& item = items[dice.below(std::ssize(items))];
    item = damaged(item, dice);
    return items;
  }
  return wild_value(dice);
}

Value maybe_damaged(const Value& value, Dice& dice) {
  return dice.one_in(4) ? damaged(value, dice) : value;
}

/// A value that the row of a parameter table allows. Counts stay small.
Value allowed_value(const Value& spec, Dice& dice) {
  if (spec["kind"] == "flag") return dice.one_in(2);
  if (spec["kind"] == "choice") return dice.pick(spec["choices"].get<List>())["key"];
  const double min = spec["min"].get<double>();
  const double max = spec["max"].get<double>();
  if (spec["kind"] == "count") return std::min(max, min + static_cast<double>(dice.below(8)));
  const double low = spec["slider"]["min"].get<double>();
  const double high = spec["slider"]["max"].get<double>();
  const double between = low + (high - low) * static_cast<double>(dice.below(256)) / 255;
  return dice.pick({between, between, between, low, high, min, max});
}

Object allowed_values(const Value& specs, const Object& arrays, Dice& dice) {
  Object values;
  for (const Value& spec : specs.get<List>()) {
    const auto& key = spec["key"].get<std::string>();
    const bool is_array = spec["kind"] == "vector" || spec["kind"] == "matrix";
    const bool may_be_large = spec["kind"] == "count" && !spec["automatic"].get<bool>();
    if (may_be_large || dice.one_in(3))
      values.set(key, is_array ? arrays[key] : allowed_value(spec, dice));
  }
  return values;
}

Value some_data(const Object& generators, const Specimens& known, Dice& dice) {
  if (generators == Object{} || !dice.one_in(4)) return dice.pick(known.data);
  const auto& [name, specs] = any_member(generators, dice);
  Object data = allowed_values(specs, {}, dice).set("generator", name);
  // Some generators transform the data that comes with them.
  return dice.one_in(3) ? data.merge(dice.pick(known.data).get<Object>()) : data;
}

List some_edits(const Specimens& known, Dice& dice) {
  List edits;
  for (Index step = 0; dice.one_in(3);) {
    step += dice.between(1, 30);
    edits.emplace_back(Object(dice.pick(known.edits).get<Object>()).set("step", step));
  }
  return edits;
}

/// False if the call refuses its input, which it must do with a message.
template <class Call>
bool accepts(Call call) {
  try {
    call();
    return true;
  } catch (const Error& error) {
    if (*error.what() == '\0') throw std::logic_error("A refusal has no message.");
    return false;
  }
}

void use(Run& run, const Specimens& known, Index columns, Dice& dice) {
  for (const Step step : {Step{dice.below(4)}, the_end, Step{dice.below(64)}}) {
    Budget budget(allowance);
    run.seek(step, budget);
    std::ignore = run.frame();
    std::ignore = run.model();
    accepts([&] { return run.predict(maybe_damaged(dice.cells(2, columns), dice)); });
    accepts([&] { return run.view(maybe_damaged(dice.pick(known.views), dice)); });
  }
  Budget budget(allowance);
  run.explore(budget);
  std::ignore = run.traces();
  std::ignore = run.outline();
}

}  // namespace

std::string try_recipe(std::span<const std::uint8_t> bytes) {
  static const Object networks = describe_engine()["networks"].get<Object>();
  Dice dice(bytes);
  const auto& [network, tables] = any_member(networks, dice);
  const Index columns = dice.between(1, 9);
  const Specimens known = specimens(network, dice.between(1, 20), columns, dice);
  const Object recipe{{"version", 1},
                      {"network", network},
                      {"seed", dice.below(256)},
                      {"data", some_data(tables["generators"].get<Object>(), known, dice)},
                      {"params", allowed_values(tables["params"], known.arrays, dice)},
                      {"edits", some_edits(known, dice)}};

  std::unique_ptr<Run> run;
  if (!accepts([&] { run = open(maybe_damaged(recipe, dice)); })) return "";
  use(*run, known, columns, dice);
  return network;
}

}  // namespace trefoil::test::fuzz
