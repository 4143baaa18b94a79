#pragma once

#include "base/process.hpp"
#include "hopfield/tour_network.hpp"

namespace trefoil::hopfield {

/// A traveling salesman's tour as the lowest energy of a network. A step moves every neuron a
/// little.
class Salesman {
 public:
  struct Params {
    TourMethod method;
    std::optional<Index> steps;
    std::optional<double> distance_weight;
  };

  struct State {
    Index steps = 0;
    Status status = Status::running;
    FloatMatrix values;   ///< The outputs V when annealed; the potentials u in the 1985 network.
    FloatMatrix earlier;  ///< The same, a step ago.
    Random random;
  };

  /// Moving a city makes a new recipe, so there is nothing to edit in mid-run.
  struct Edit {};

  explicit Salesman(const Ingredients& ingredients);

  static List describe();
  static std::vector<Generator> generators() { return {random_cities(12)}; }
  [[nodiscard]] Object params() const;

  [[nodiscard]] State start() const;
  bool step(State& state, Budget& budget) const;
  [[noreturn]] static Edit read_edit(const Field& field);
  static void apply(State& /*state*/, const Edit& /*edit*/) {}

  static Status status(const State& state) { return state.status; }
  [[nodiscard]] Position position(const State& state) const;
  static double bytes(const State& state) { return 8 * static_cast<double>(state.values.size()); }
  static std::vector<std::string> trace_names() { return {"energy", "decided"}; }
  std::vector<double> measure(const State& state, Budget& budget) const;

  [[nodiscard]] Object frame(const State& state) const;
  [[nodiscard]] Object model(const State& state) const;
  [[noreturn]] static Value predict(const State& state, const Field& rows);
  [[nodiscard]] Value view(const State& state, const Field& request) const;

 private:
  [[nodiscard]] bool annealed() const { return params_.method == TourMethod::annealed; }
  [[nodiscard]] Index shaking_steps() const { return 400 * cities_.size(); }
  [[nodiscard]] Status status_after(const State& state) const;
  [[nodiscard]] Annealed annealed_at(Index step) const;
  [[nodiscard]] Classic classic() const { return {distance_weight_}; }
  [[nodiscard]] FloatMatrix outputs(const FloatMatrix& values) const;
  [[nodiscard]] double energy(const State& state) const;
  [[nodiscard]] Object explain(const State& state) const;

  std::uint32_t seed_;
  Params params_;
  Cities cities_;
  FloatMatrix distances_;
  Index planned_ = 0;
  float distance_weight_ = 0;
};

}  // namespace trefoil::hopfield
