#include "specimens.hpp"

namespace trefoil::test::fuzz {
namespace {

/// The views that take no argument, after those that do.
List with_plain_views(List views, std::initializer_list<const char*> names) {
  for (const char* name : names) views.emplace_back(Object{{"name", name}});
  return views;
}

Specimens rbf_specimens(Index rows, Index columns, Dice& dice) {
  const Matrix inputs = dice.cells(rows, columns);
  const Vector point = dice.row(columns);
  const Vector span{{-1, 2}};
  const Index unit = dice.below(4);
  const Object area{
      {"name", "surface"}, {"x", span}, {"y", span}, {"width", dice.between(1, 9)}, {"height", 3}};
  return {.data = {Object{{"inputs", inputs}, {"targets", dice.cells(rows, dice.between(1, 2))}},
                   Object{{"inputs", inputs}, {"labels", dice.labels(rows)}},
                   Object{{"inputs", inputs},
                          {"labels", dice.labels(rows)},
                          {"heldOut", dice.indices(2, rows)}},
                   Object{{"series", dice.cells(rows + 4, 1)},
                          {"lags", columns},
                          {"horizon", dice.between(1, 2)}}},
          .arrays = {{"initialCenters", dice.cells(dice.between(1, 6), columns)}},
          .edits = {Object{{"kind", "moveCenter"}, {"unit", unit}, {"to", point}},
                    Object{{"kind", "setWidth"}, {"unit", unit}, {"width", 0.5}},
                    Object{{"kind", "addPoint"}, {"input", point}, {"target", dice.row(1)}},
                    Object{{"kind", "addPoint"}, {"input", point}, {"label", "a"}},
                    Object{{"kind", "removePoint"}, {"row", dice.below(rows)}}},
          .views = with_plain_views({area, Object(area).set("unit", unit),
                                     Object{{"name", "rows"}, {"count", 5}, {"linear", true}},
                                     Object{{"name", "curves"}, {"x", span}, {"count", 5}},
                                     Object{{"name", "flow"}, {"row", dice.below(rows)}},
                                     Object{{"name", "flow"}, {"input", point}},
                                     Object{{"name", "separability"}, {"trials", 2}}},
                                    {"data", "fit", "baselines", "matrices", "hidden", "control"})};
}

Specimens som_specimens(Index rows, Index columns, Dice& dice) {
  const Object table{{"inputs", dice.cells(rows, columns)}};
  const Object labelled = Object(table).set("labels", dice.labels(rows));
  const Vector point = dice.row(columns);
  const Index unit = dice.below(4);
  return {.data = {table, labelled,
                   Object(labelled).merge(
                       {{"testInputs", dice.cells(3, columns)}, {"testLabels", dice.labels(3)}}),
                   Object{{"cities", dice.cells(rows, 2)}},
                   Object{{"pixels", dice.counts(rows, 3 * columns, 256)}, {"channels", 3}},
                   Object{{"pixels", dice.counts(rows, columns, 256)},
                          {"regions", dice.counts(rows, columns, 3)}}},
          .arrays = {{"initialWeights", dice.cells(dice.between(1, 6), columns)}},
          .edits = {Object{{"kind", "present"}, {"input", point}},
                    Object{{"kind", "present"}, {"at", dice.row(2)}},
                    Object{{"kind", "move"}, {"unit", unit}, {"weights", point}},
                    Object{{"kind", "move"}, {"unit", unit}, {"at", dice.row(1)}}},
          .views = with_plain_views({Object{{"name", "unit"}, {"unit", unit}},
                                     Object{{"name", "reach"}, {"x", 0.5}, {"y", 0.5}}},
                                    {"data", "analysis", "weights", "picture"})};
}

Specimens hopfield_specimens(Index count, Index neurons, Dice& dice) {
  const auto bits = [&](Index rows) -> Matrix {
    return 2 * dice.counts(rows, neurons, 2).array() - 1;
  };
  const Object memory{{"patterns", bits(count)}};
  const Vector probe = bits(1).transpose();
  const Matrix halves = dice.cells(neurons, neurons);
  Matrix weights = (halves + halves.transpose()) / 2;
  weights.diagonal().setZero();
  const Index neuron = dice.below(neurons);
  return {.data = {memory, Object(memory).set("probe", probe),
                   Object(memory).merge({{"tests", bits(2)}, {"answers", dice.indices(2, count)}}),
                   Object{{"patterns", dice.cells(count, neurons)},
                          {"shape", Vector{{1, static_cast<double>(neurons)}}}},
                   Object{{"weights", weights}, {"probe", probe}}},
          .arrays = {{"thresholds", dice.row(neurons)},
                     {"order", dice.indices(dice.between(1, 3), neurons)}},
          .edits = {Object{{"kind", "update"}, {"neuron", neuron}},
                    Object{{"kind", "set"}, {"neurons", dice.indices(2, neurons)}},
                    Object{{"kind", "set"}, {"neurons", dice.indices(1, neurons)}, {"value", 1}}},
          .views = with_plain_views({Object{{"name", "trials"}, {"count", 2}},
                                     Object{{"name", "weights"}, {"side", dice.between(1, 9)}},
                                     Object{{"name", "neuron"}, {"neuron", neuron}},
                                     Object{{"name", "weight"}, {"i", neuron}, {"j", 0}}},
                                    {"setup", "landscape", "stability", "states", "crosstalk"})};
}

}  // namespace

Specimens specimens(const std::string& network, Index rows, Index columns, Dice& dice) {
  if (network.starts_with("rbf")) return rbf_specimens(rows, columns, dice);
  if (network == "som") return som_specimens(rows, columns, dice);
  if (network == "hopfield") return hopfield_specimens(rows, columns, dice);
  if (network == "hopfield-tsp") {
    return {.data = {Object{{"cities", dice.cells(columns + 1, 2)}}},
            .arrays = {},
            .edits = {Object{}},
            .views = with_plain_views({}, {"map", "baselines"})};
  }
  return {.data = {Object{}}, .arrays = {}, .edits = {Object{}}, .views = {Object{}}};
}

}  // namespace trefoil::test::fuzz
