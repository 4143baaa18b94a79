#pragma once

#include "data/generator.hpp"
#include "hopfield/modern.hpp"
#include "hopfield/setup.hpp"

namespace trefoil::hopfield {

/// An associative memory: it stores one pattern a step, and then recalls from the probe.
class Process {
 public:
  enum class Event { start, store, neuron, all, blend, set };

  struct State {
    Event event = Event::start;
    std::shared_ptr<const Storage> storage;
    std::shared_ptr<const Network> network;  ///< Once everything is stored.
    Recall recall;
    NeuronEvent neuron;                       ///< After Event::neuron.
    bool by_hand = false;                     ///< Whether a person chose that neuron.
    std::shared_ptr<const Activity> earlier;  ///< Before Event::all.
    Index painted = 0;                        ///< The neurons that Event::set changed.
    Blend blend;                              ///< Takes the place of `recall` for gray levels.
  };

  /// `{kind: "update", neuron}`, or `{kind: "set", neurons, value}` with null for unknown.
  struct Edit {
    enum class Kind { update, set } kind;
    std::vector<Index> neurons;
    double value = 0;
  };

  explicit Process(const Ingredients& ingredients) : setup_(ingredients) {}

  static List describe() { return parameters().describe(); }
  static std::vector<Generator> generators();
  [[nodiscard]] Object params() const { return parameters().write(setup_.params); }
  [[nodiscard]] Object bounds() const { return setup_.bounds; }

  [[nodiscard]] State start() const;
  bool step(State& state, Budget& budget) const;
  [[nodiscard]] Edit read_edit(const Field& field) const;
  void apply(State& state, const Edit& edit) const;

  [[nodiscard]] Status status(const State& state) const {
    return setup_.continuous() ? state.blend.status : state.recall.status;
  }
  [[nodiscard]] Position position(const State& state) const;
  [[nodiscard]] double bytes(const State& state) const;
  [[nodiscard]] std::vector<std::string> trace_names() const;
  std::vector<double> measure(const State& state, Budget& budget) const;

  [[nodiscard]] Object frame(const State& state) const;
  [[nodiscard]] Object model(const State& state) const;
  [[nodiscard]] Value predict(const State& state, const Field& rows) const;
  [[nodiscard]] Value view(const State& state, const Field& request) const;

 private:
  [[nodiscard]] bool storing(const State& state) const {
    return state.storage->count < setup_.to_store();
  }
  void store(State& state) const;
  void begin_recall(State& state) const;
  void paint(State& state, const Edit& edit) const;

  /// The network as it stands, and as it will be once every pattern is stored.
  [[nodiscard]] std::shared_ptr<const Network> network_so_far(const State& state) const;
  [[nodiscard]] std::shared_ptr<const Network> whole_network(const State& state) const;
  [[nodiscard]] double energy(const State& state) const;
  /// With each pattern, from -1 to 1; for gray levels, each pattern's share of the next blend.
  [[nodiscard]] Vector overlaps(const State& state) const;
  [[nodiscard]] Vector outputs(const State& state) const;
  [[nodiscard]] std::vector<Index> traced_patterns() const;

  Setup setup_;
};

}  // namespace trefoil::hopfield
