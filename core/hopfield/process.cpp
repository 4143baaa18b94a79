#include "hopfield/process.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "hopfield/landscape.hpp"

namespace trefoil::hopfield {

Process::State Process::start() const {
  State state;
  state.storage = std::make_shared<const Storage>();
  if (setup_.continuous()) {
    state.blend = start_blend(setup_.modern, setup_.probe, setup_.params.max_sweeps);
    return state;
  }
  state.recall = Recall({to_spins(setup_.probe)}, setup_.schedule, setup_.seed);
  if (!storing(state)) begin_recall(state);
  return state;
}

void Process::store(State& state) const {
  Storage storage = *state.storage;
  store_next(storage, setup_.patterns, setup_.params.rule);
  state.storage = std::make_shared<const Storage>(std::move(storage));
  state.event = Event::store;
  if (!storing(state) && !setup_.continuous()) begin_recall(state);
}

void Process::begin_recall(State& state) const {
  state.network = setup_.network(*state.storage);
  state.recall.activity = state.network->memory().load(std::move(state.recall.activity.spins));
  resume(*state.network, setup_.schedule, state.recall, false);
}

bool Process::step(State& state, Budget& budget) const {
  const auto n = static_cast<double>(setup_.neurons);
  if (storing(state)) {
    store(state);
    budget.spend(setup_.neurons, 4 * std::ssize(state.storage->terms));
    // Building the network is work too, which earns it a keyframe.
    if (!storing(state)) budget.spend(setup_.neurons, 100 + 10 * setup_.pattern_count());
  } else if (setup_.continuous()) {
    blend_next(setup_.modern, state.blend);
    state.event = Event::blend;
    budget.spend(setup_.neurons, 4 * setup_.pattern_count());
  } else if (setup_.params.update == Update::synchronous) {
    state.earlier = std::make_shared<const Activity>(state.recall.activity);
    update_all(*state.network, setup_.schedule, state.recall);
    state.event = Event::all;
    budget.spend(n * (20 + state.network->work()));
  } else {
    state.neuron = update_next(*state.network, setup_.schedule, state.recall);
    state.event = Event::neuron;
    state.by_hand = false;
    budget.spend(state.network->work());
  }
  return true;
}

Process::Edit Process::read_edit(const Field& field) const {
  const Field kind = field["kind"];
  if (static_cast<Edit::Kind>(kind.choice({"update", "set"})) == Edit::Kind::update) {
    field.allow_only({"step", "kind", "neuron"});
    if (setup_.continuous()) {
      kind.refuse(Fault::unavailable, "cannot update one neuron: the modern rule moves them all");
    }
    return {Edit::Kind::update, {field["neuron"].index(setup_.neurons)}};
  }
  field.allow_only({"step", "kind", "neurons", "value"});
  Edit edit{Edit::Kind::set, {}, blank};
  const Field neurons = field["neurons"];
  for (const double neuron : neurons.vector()) {
    edit.neurons.push_back(Field(neuron, neurons.path()).index(setup_.neurons));
  }
  const Field value = field["value"];
  if (value.given()) {
    edit.value = setup_.read_state(
        Vector::Constant(1, value.number(-limits::magnitude, limits::magnitude)), value)(0);
  }
  return edit;
}

/// A person acts on the finished network, so an edit first stores whatever is left.
void Process::apply(State& state, const Edit& edit) const {
  while (storing(state)) store(state);
  if (edit.kind == Edit::Kind::set) {
    paint(state, edit);
    return;
  }
  state.neuron = update_neuron(*state.network, state.recall, edit.neurons.front());
  state.event = Event::neuron;
  state.by_hand = true;
  resume(*state.network, setup_.schedule, state.recall, state.neuron.after != state.neuron.before);
}

void Process::paint(State& state, const Edit& edit) const {
  state.event = Event::set;
  state.painted = std::ssize(edit.neurons);
  if (setup_.continuous()) {
    Vector painted = state.blend.state;
    for (const Index i : edit.neurons) painted(i) = edit.value;
    const Index rounds = state.blend.rounds;
    state.blend = start_blend(setup_.modern, std::move(painted), setup_.params.max_sweeps);
    state.blend.rounds = rounds;
    return;
  }
  const auto spin = static_cast<Spin>(int{edit.value > 0} - int{edit.value < 0});
  for (const Index i : edit.neurons) state.network->set(state.recall.activity, i, spin);
  resume(*state.network, setup_.schedule, state.recall, true);
}

Position Process::position(const State& state) const {
  if (storing(state) || state.event == Event::store) {
    return {"storage", std::max<Index>(0, state.storage->count - 1), setup_.to_store()};
  }
  return {"recall",
          setup_.continuous() ? std::max<Index>(0, state.blend.rounds - 1) : state.recall.sweep};
}

double Process::bytes(const State& state) const {
  const Activity& activity = state.recall.activity;
  const Index shuffled = setup_.params.update == Update::random ? setup_.neurons : 0;
  const Index terms = storing(state) ? std::ssize(state.storage->terms) : 0;
  const Index doubles = activity.sums.size() + 2 * state.blend.state.size() +
                        4 * state.blend.attention.shares.size() + std::ssize(state.recall.seen);
  return static_cast<double>(300 + std::ssize(activity.spins) + 2 * std::ssize(activity.overlaps) +
                             8 * doubles + shuffled + 32 * terms);
}

std::shared_ptr<const Network> Process::network_so_far(const State& state) const {
  return state.network ? state.network : setup_.network(*state.storage);
}

std::shared_ptr<const Network> Process::whole_network(const State& state) const {
  if (state.network) return state.network;
  Storage storage = *state.storage;
  while (storage.count < setup_.to_store())
    store_next(storage, setup_.patterns, setup_.params.rule);
  return setup_.network(storage);
}

double Process::energy(const State& state) const {
  if (storing(state)) return blank;
  if (setup_.continuous()) return state.blend.attention.energy;
  return state.network->energy(state.recall.activity);
}

Vector Process::overlaps(const State& state) const {
  if (setup_.continuous()) return state.blend.attention.shares;
  const Value sums(setup_.patterns.overlaps(state.recall.activity.spins));
  return sums.get<Vector>() / static_cast<double>(setup_.neurons);
}

Vector Process::outputs(const State& state) const {
  return setup_.continuous() ? state.blend.state : setup_.outputs(state.recall.activity.spins);
}

/// The first dozen patterns, and the two nearest to the probe.
std::vector<Index> Process::traced_patterns() const {
  std::vector<Index> traced = first_indices(std::min<Index>(setup_.pattern_count(), 12));
  for (const Index k : {setup_.target, setup_.rival}) {
    if (k >= 12) traced.push_back(k);
  }
  return traced;
}

std::vector<std::string> Process::trace_names() const {
  std::vector<std::string> names{"energy", "x", "y"};
  for (const Index k : traced_patterns()) names.push_back("overlap" + std::to_string(k));
  if (enumerable(setup_)) names.emplace_back("state");
  return names;
}

std::vector<double> Process::measure(const State& state, Budget& budget) const {
  const Spins& spins = state.recall.activity.spins;
  const auto [x, y] =
      setup_.continuous() ? place_of(setup_, state.blend.state) : place_of(setup_, spins);
  std::vector<double> values{energy(state), x, y};
  const Index known = count_known(spins);
  for (const Index k : traced_patterns()) {
    values.push_back(setup_.continuous()
                         ? state.blend.attention.shares(k)
                         : static_cast<double>(overlap(setup_.patterns[k], spins, known)) /
                               static_cast<double>(setup_.neurons));
  }
  if (enumerable(setup_)) values.push_back(number_of(spins));
  budget.spend(setup_.neurons, 8);
  return values;
}

Value Process::predict(const State& state, const Field& rows) const {
  const Matrix& probes = rows.matrix(Blanks::allowed);
  rows.expect_size(probes.cols(), setup_.neurons, "values in a row, one for each neuron");
  Matrix recalled(probes.rows(), probes.cols());
  if (setup_.continuous()) {
    for (Index r = 0; r < probes.rows(); ++r) {
      recalled.row(r) = settled_blend(setup_.modern, probes.row(r), setup_.params.max_sweeps).state;
    }
    return recalled;
  }
  const Patterns starts = setup_.coding.read(probes, rows);
  const auto network = whole_network(state);
  for (Index r = 0; r < probes.rows(); ++r) {
    const Recall recall = settled(*network, setup_.schedule, copy_of(starts[r]), setup_.seed);
    recalled.row(r) = setup_.outputs(recall.activity.spins);
  }
  return recalled;
}

}  // namespace trefoil::hopfield
