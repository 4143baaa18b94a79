#pragma once

#include <algorithm>

#include "hopfield/setup.hpp"

namespace trefoil::hopfield {

/// The continuous modern network. Storing a pattern is only keeping it, and an update moves every
/// neuron at once.
class ModernProcess : public MemoryProcess {
 public:
  enum class Event { start, store, blend, set };

  struct State {
    ModernRecall recall;
    Event event = Event::start;
    Index stored = 0;
    Index painted = 0;  ///< The neurons that Event::set changed.
  };

  using MemoryProcess::MemoryProcess;

  [[nodiscard]] State start() const {
    return {start_modern(setup_.modern, setup_.probe, setup_.params.max_sweeps)};
  }

  bool step(State& state, Budget& budget) const {
    state.event = storing(state) ? Event::store : Event::blend;
    if (state.event == Event::store) {
      ++state.stored;
    } else {
      update_modern(setup_.modern, state.recall);
      budget.spend(setup_.neurons, 4 * setup_.pattern_count());
    }
    return true;
  }

  /// Recall starts again from the painted state.
  void apply(State& state, const Edit& edit) const {
    Vector painted = state.recall.state;
    for (const Index i : edit.neurons) painted(i) = edit.value;
    const Index rounds = state.recall.rounds;
    state = {start_modern(setup_.modern, std::move(painted), setup_.params.max_sweeps), Event::set,
             setup_.to_store(), std::ssize(edit.neurons)};
    state.recall.rounds = rounds;
  }

  [[nodiscard]] bool storing(const State& state) const { return state.stored < setup_.to_store(); }
  [[nodiscard]] static Status status(const State& state) { return state.recall.status; }
  [[nodiscard]] Position position(const State& state) const {
    if (!storing(state) && state.event != Event::store)
      return {"recall", std::max<Index>(0, state.recall.rounds - 1)};
    return {"storage", std::max<Index>(0, state.stored - 1), setup_.to_store()};
  }
  [[nodiscard]] double bytes(const State& /*state*/) const {
    return static_cast<double>(300 + 16 * setup_.neurons + 32 * setup_.pattern_count());
  }
};

}  // namespace trefoil::hopfield
