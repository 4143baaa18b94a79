#pragma once

#include "base/process.hpp"
#include "tsp/network.hpp"

namespace trefoil::tsp {

/// A traveling salesman's tour as the lowest energy of a network. A step moves every neuron a
/// little.
class Process {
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

  explicit Process(const RunInput& given);

  static List describe();
  static std::vector<DataForm> data_forms() { return {city_form()}; }
  static std::vector<Generator> generators() { return {random_cities(12)}; }
  [[nodiscard]] Object params() const;

  [[nodiscard]] State start() const;
  bool step(State& state, Budget& budget) const;
  static Status status(const State& state) { return state.status; }
  [[nodiscard]] Position position(const State& state) const;
  static double bytes(const State& state) { return 8 * static_cast<double>(state.values.size()); }

  [[nodiscard]] const Cities& cities() const { return cities_; }
  [[nodiscard]] const FloatMatrix& distances() const { return distances_; }
  [[nodiscard]] bool annealed() const { return params_.method == TourMethod::annealed; }
  [[nodiscard]] Annealed annealed_at(Index step) const;
  [[nodiscard]] Classic classic() const { return {distance_weight_}; }
  [[nodiscard]] FloatMatrix outputs(const FloatMatrix& values) const;

 private:
  [[nodiscard]] Index shaking_steps() const { return 400 * cities_.size(); }
  [[nodiscard]] Status status_after(const State& state) const;

  std::uint32_t seed_;
  Params params_;
  Cities cities_;
  FloatMatrix distances_;
  Index planned_ = 0;
  float distance_weight_ = 0;
};

}  // namespace trefoil::tsp
