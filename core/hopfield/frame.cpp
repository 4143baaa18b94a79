// What a step shows, and what a run exports.
#include "hopfield/landscape.hpp"
#include "hopfield/process.hpp"
#include "hopfield/verdict.hpp"
#include "hopfield/views.hpp"

namespace trefoil::hopfield {
namespace {

/// Up to this size, a frame lists every term of its sums.
constexpr Index most_neurons_spelled_out = 16;
constexpr Index most_neurons_with_exported_weights = 256;

Value verdict_on(const Setup& setup, const Process::State& state, Status status) {
  if (status == Status::running) return {};
  Verdict verdict = setup.continuous() ? judge(setup.gray_patterns(), state.blend.attention.shares)
                                       : judge(setup.patterns, state.recall.activity.spins);
  if (status == Status::cycle) verdict.kind = Verdict::Kind::cycle;
  if (status == Status::finished) verdict.kind = Verdict::Kind::unsettled;
  return verdict.describe().set("period", state.recall.period);
}

Object explain_store(const Setup& setup, const Storage& storage) {
  const Index k = storage.count - 1;
  Object event{{"kind", "store"}, {"pattern", k}};
  if (!setup.has_pair_weights() || setup.neurons < 2) return event;
  // One weight serves as the example: the first on a small network, else one across the middle.
  const bool small = setup.neurons <= most_neurons_spelled_out;
  const Index i = small ? 0 : setup.neurons / 2;
  const Index j = small ? 1 : setup.neurons / 2 + 1;
  return event.set("example", explain_weight(setup, storage, i, j));
}

/// dE = -do_i (sum_j w_ij o_j - theta_i). That holds for symmetric weights with a zero diagonal,
/// and in a dense memory for a flip; otherwise the change is measured.
Object explain_neuron(const Setup& setup, const Process::State& state) {
  const Network& network = *state.network;
  const auto [i, field, before, after] = state.neuron;
  Activity earlier = state.recall.activity;
  network.set(earlier, i, before);
  const double energy_before = network.energy(earlier);
  const double output_change = network.gain() * (after - before);
  const bool formula_holds = setup.schedule.descends && (before != 0 || setup.has_pair_weights());
  const double temperature = state.recall.temperature;
  Object event{
      {"kind", "neuron"},
      {"neuron", i},
      {"byHand", state.by_hand},
      {"before", setup.output(before)},
      {"after", setup.output(after)},
      {"input", field + network.thresholds()(i)},
      {"threshold", network.thresholds()(i)},
      {"field", field},
      {"probability",
       temperature > 0 ? probability_on(2 * network.gain() * field, temperature) : blank},
      {"energyBefore", energy_before},
      {"outputChange", output_change},
      {"formulaHolds", formula_holds},
      {"energyChange", formula_holds ? 0 - output_change * field
                                     : network.energy(state.recall.activity) - energy_before}};
  if (setup.neurons <= most_neurons_spelled_out) event.set("inputs", setup.outputs(earlier.spins));
  if (!setup.has_pair_weights()) {
    Activity trial = earlier;
    network.set(trial, i, -1);
    event.set("energyOff", network.memory().energy(trial));
    network.set(trial, i, 1);
    event.set("energyOn", network.memory().energy(trial));
  }
  if (setup.params.rule == Rule::hebb && setup.params.cut == 0) {
    const Index m =
        overlap(setup.patterns[setup.target], earlier.spins, count_known(earlier.spins));
    const double signal = network.gain() * hebb_signal(setup, earlier.spins, m, i);
    event.merge({{"signal", signal},
                 {"crosstalk", network.gain() * network.memory().field(earlier, i) - signal}});
  }
  return event;
}

Object explain_all(const Setup& setup, const Process::State& state) {
  const Network& network = *state.network;
  const double energy_before = network.energy(*state.earlier);
  Object event{{"kind", "all"},
               {"energyBefore", energy_before},
               {"energyChange", network.energy(state.recall.activity) - energy_before}};
  if (setup.neurons > most_neurons_spelled_out) return event;
  Vector fields(setup.neurons);
  for (Index i = 0; i < setup.neurons; ++i) fields(i) = network.field(*state.earlier, i);
  return event.merge({{"inputs", setup.outputs(state.earlier->spins)}, {"fields", fields}});
}

Object explain(const Setup& setup, const Process::State& state) {
  const Blend& blend = state.blend;
  switch (state.event) {
    case Process::Event::store:
      return explain_store(setup, *state.storage);
    case Process::Event::neuron:
      return explain_neuron(setup, state);
    case Process::Event::all:
      return explain_all(setup, state);
    case Process::Event::blend:
      return {{"kind", "blend"},
              {"squaredDistances", blend.used.squared_distances},
              {"shares", blend.used.shares},
              {"energyBefore", blend.used.energy},
              {"energyChange", blend.attention.energy - blend.used.energy}};
    case Process::Event::set:
      return {{"kind", "set"}, {"count", state.painted}};
    case Process::Event::start:
      break;
  }
  return {{"kind", "start"}};
}

}  // namespace

Object Process::frame(const State& state) const {
  const Recall& recall = state.recall;
  const auto [x, y] = setup_.continuous() ? place_of(setup_, state.blend.state)
                                          : place_of(setup_, recall.activity.spins);
  Object frame{{"state", as_picture(setup_, outputs(state))},
               {"stored", state.storage->count},
               {"target", setup_.target},
               {"overlaps", overlaps(state)},
               {"energy", energy(state)},
               {"place", std::vector{x, y}},
               {"temperature", recall.temperature},
               {"visited", recall.visited},
               {"changes", recall.changes},
               {"event", explain(setup_, state)},
               {"verdict", verdict_on(setup_, state, status(state))}};
  if (enumerable(setup_)) frame.set("stateNumber", number_of(recall.activity.spins));
  if (state.network) {
    const double of_thresholds = state.network->threshold_energy(recall.activity);
    frame.merge(
        {{"thresholdEnergy", of_thresholds}, {"weightEnergy", energy(state) - of_thresholds}});
  }
  if (setup_.has_pair_weights() && setup_.neurons <= most_neurons_spelled_out) {
    const auto network = network_so_far(state);
    frame.merge({{"weights", weights_among(network->memory(), first_indices(setup_.neurons))},
                 {"thresholds", network->thresholds()}});
  }
  return frame;
}

Object Process::model(const State& state) const {
  Matrix patterns(setup_.pattern_count(), setup_.neurons);
  for (Index k = 0; k < patterns.rows(); ++k) {
    patterns.row(k) = setup_.continuous() ? setup_.pattern(k) : setup_.outputs(setup_.patterns[k]);
  }
  Object model{{"state", outputs(state)},
               {"energy", energy(state)},
               {"verdict", verdict_on(setup_, state, status(state))},
               {"overlaps", overlaps(state)},
               {"probe", shown_probe(setup_)},
               {"patterns", patterns},
               {"stored", state.storage->count},
               {"names", setup_.names},
               {"neuronNames", setup_.neuron_names},
               {"shape", std::vector{setup_.rows, setup_.columns}},
               {"seed", setup_.seed},
               {"params", params()},
               {"order", *setup_.schedule.order},
               {"weights", {}},
               {"thresholds", {}}};
  if (setup_.continuous()) return model.set("factors", setup_.modern.factors);
  model.set("zeroIsOff", setup_.coding.zero_is_off);
  const auto network = network_so_far(state);
  model.set("thresholds", network->thresholds());
  // Weights that the patterns alone do not determine are exported at any size.
  const bool irreplaceable = setup_.params.rule == Rule::given || setup_.params.cut > 0;
  if (setup_.has_pair_weights() &&
      (setup_.neurons <= most_neurons_with_exported_weights || irreplaceable)) {
    model.set("weights", weights_among(network->memory(), first_indices(setup_.neurons)));
  }
  return model;
}

}  // namespace trefoil::hopfield
