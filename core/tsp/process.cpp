#include "tsp/process.hpp"

#include <algorithm>
#include <span>

namespace trefoil::tsp {
namespace {

constexpr Index most_cities = 100;
constexpr Index steps_per_round = 100;

const Parameters<Process::Params>& salesman_parameters() {
  using P = Process::Params;
  static const Parameters<P> table{
      {&P::method,
       {.key = "method",
        .label = "Network",
        .initial = "annealed",
        .choices = {{"annealed", "Annealed"}, {"classic", "1985"}},
        .help = "Hopfield and Tank's 1985 network seldom ends on a valid tour."}},
      {&P::steps,
       {.key = "steps",
        .label = "Steps",
        .initial = automatic,
        .range = {1, 2'000'000},
        .slider = {100, 100'000, true},
        .help = "A slower schedule finds shorter tours. Automatic: 1,500 a city, or 1,000 in all "
                "for the 1985 network."}},
      {&P::distance_weight,
       {.key = "distanceWeight",
        .label = "Weight of distance",
        .symbol = "D",
        .initial = automatic,
        .range = {0, 10'000},
        .slider = {0.05, 1000, true},
        .help = "How much a short tour counts against a valid one. Automatic: 0.5, or 500 for the "
                "1985 network."}}};
  return table;
}

/// Equal cities or equal tours leave outputs exactly equal, and no update could part them.
void shake(FloatMatrix& outputs, Random& random) {
  for (float& output : std::span(outputs.data(), outputs.size()))
    output *= static_cast<float>(1 - 0.002 * random.uniform());
}

}  // namespace

Process::Process(const RunInput& given)
    : seed_(given.seed),
      params_(salesman_parameters().read(given.params)),
      cities_(read_cities(given.data, most_cities)) {
  const Matrix distances = cities_.distances();
  distances_ = (distances / std::max(distances.maxCoeff(), 1e-300)).cast<float>();
  planned_ = params_.steps.value_or(annealed() ? 1500 * cities_.size() : 1000);
  params_.steps = planned_;
  params_.distance_weight = params_.distance_weight.value_or(annealed() ? 0.5 : 500);
  distance_weight_ = static_cast<float>(*params_.distance_weight);
}

List Process::describe() { return salesman_parameters().describe(); }
Object Process::params() const { return salesman_parameters().write(params_); }

/// g rises evenly. The pull of the distances grows with the map, so g must start lower on a large
/// one for the outputs to begin undecided. Nearly every run has ended before the last tenth of the
/// steps. There D fades, since a long leg can keep a city torn between two positions.
Annealed Process::annealed_at(Index step) const {
  const double first = -0.3 - 0.08 * distance_weight_ * static_cast<double>(cities_.size());
  constexpr double last = 0.8;
  // Shaking: g stays, and D returns and fades. A few cities feel little of it.
  if (step > planned_) {
    const double weight =
        std::max(std::min(1.0, double{distance_weight_}), 64 / std::pow(cities_.size(), 2));
    const double left =
        1 - static_cast<double>(step - planned_) / static_cast<double>(shaking_steps());
    return {static_cast<float>(weight * std::max(0.0, left)), static_cast<float>(last)};
  }
  const double share = static_cast<double>(step) / static_cast<double>(planned_);
  return {static_cast<float>(distance_weight_ * std::min(1.0, 10 * (1 - share))),
          static_cast<float>(first + (last - first) * share)};
}

FloatMatrix Process::outputs(const FloatMatrix& values) const {
  return annealed() ? values : FloatMatrix(values.unaryExpr(&Classic::output));
}

/// Every output starts near 1/n. A little noise breaks the tie between equal tours.
Process::State Process::start() const {
  const Index n = cities_.size();
  const auto size = static_cast<double>(n);
  Random random(seed_, Stream::initialization);
  State state{.values = FloatMatrix(n, n), .earlier = {}, .random = Random(seed_, Stream::noise)};
  for (float& value : std::span(state.values.data(), n * n)) {
    const double noise = random.uniform(-1, 1);
    value =
        static_cast<float>(annealed() ? (1 + 0.01 * noise) / size
                                      : Classic::softness * (0.1 * noise - std::log(size - 1) / 2));
  }
  return state;
}

bool Process::step(State& state, Budget& budget) const {
  const Index n = cities_.size();
  if (state.steps >= planned_) shake(state.values, state.random);
  state.earlier = state.values;
  if (annealed()) {
    annealed_at(state.steps).update(distances_, state.values);
  } else {
    classic().update(distances_, state.values);
  }
  budget.spend(n, n, n / 2 + (annealed() ? 20 : 100));
  ++state.steps;
  state.status = status_after(state);
  return true;
}

/// An annealed network that ends its steps without a tour is caught in a tie, and is shaken.
Status Process::status_after(const State& state) const {
  if (!annealed()) return state.steps == planned_ ? Status::finished : Status::running;
  const auto has_tour = [&] { return read_tour(state.values).tour.has_value(); };
  if (state.steps % 20 == 0 && decided(state.values) > 0.9 && has_tour()) return Status::converged;
  const bool ends =
      state.steps == planned_ ? has_tour() : state.steps == planned_ + 2 * shaking_steps();
  return ends ? Status::finished : Status::running;
}

Position Process::position(const State& state) const {
  const Index round = std::max<Index>(0, state.steps - 1) / steps_per_round;
  if (!annealed()) return {"settling", round, planned_};
  if (state.steps > planned_) return {"shaking", round};
  // While g is below 0 it holds the outputs back from deciding.
  const double first = annealed_at(0).coupling;
  const double share = first / (first - annealed_at(planned_).coupling);
  const auto turn = static_cast<Index>(share * static_cast<double>(planned_));
  if (state.steps <= turn) return {"undecided", round, turn};
  return {"deciding", round, planned_ - turn};
}

}  // namespace trefoil::tsp
