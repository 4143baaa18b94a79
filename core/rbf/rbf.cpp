// The sequence of events that trains the network.
#include "rbf/rbf.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/bounds.hpp"
#include "base/limits.hpp"
#include "rbf/average.hpp"
#include "rbf/regularization.hpp"
#include "rbf/scores.hpp"
#include "rbf/tuning/choose.hpp"

namespace trefoil::rbf {
namespace {

/// However many units there are, their widths take at most this many steps.
constexpr Index width_steps = 16;

Matrix read_initial_centers(const Params& params, const Dataset& data, const Field& field) {
  const CenterMethod method = params.center_method;
  const bool used = method != CenterMethod::all && method != CenterMethod::random &&
                    method != CenterMethod::greedy;
  if (!used || !field.given()) return {};
  limits::check(static_cast<double>(params.initial_centers.rows()), limits::centers, field.path(),
                "centers");
  return data.read_rows(field);
}

/// Relevances that a person gives are meant to be used.
Params read_params(const Field& given) {
  Params params = parameters().read(given);
  if (is_set(given["relevances"].value()) && !given["relevance"].given()) params.relevance = true;
  return params;
}

bool is_finite(const Network& network) {
  return network.weights.allFinite() && network.layer->centers().allFinite() &&
         network.layer->widths().allFinite();
}

}  // namespace

Rbf::Rbf(const Ingredients& ingredients)
    : params_(read_params(ingredients.params)),
      seed_(ingredients.seed),
      split_is_given_(ingredients.data["heldOut"].given()) {
  const Split split{.test_fraction = params_.test_fraction,
                    .scaling = params_.scaling,
                    .label_limit = params_.label_limit,
                    .use_unlabelled = params_.use_unlabelled,
                    .persistence = params_.persistence.value_or(true)};
  Dataset data(ingredients.data, split, seed_);
  if (params_.center_method == CenterMethod::all) {
    limits::check(static_cast<double>(data.training().x.rows()), limits::centers,
                  "params.centerMethod", "centers, one on every row");
  }
  if (const Field truth = ingredients.data["truth"]; truth.given()) {
    truth.expect_size(truth.matrix().cols(), data.inputs.cols() + data.targets.cols(),
                      "columns: the inputs, then the outputs");
    truth_ = truth.value();
  }
  if (params_.relevances && params_.relevance != false) {
    ingredients.params["relevances"].expect_size(params_.relevances->size(), data.inputs.cols(),
                                                 "values, one for each input");
  }
  if (data.series && !ingredients.data["lags"].given())
    data_settings_.set("lags", data.series->lags.size());

  const Field initial = ingredients.params["initialCenters"];
  params_ = choose_settings(params_, data, read_initial_centers(params_, data, initial), seed_);
  if (params_.relevance == true) data.weigh(*params_.relevances);
  initial_centers_ = read_initial_centers(params_, data, initial);
  if (data.inputs.cols() > 2) projection_ = principal_components(data.training().points, 2);
  data_ = std::make_shared<const Dataset>(std::move(data));
}

/// Leaves out the parameters that mean nothing for this kind of data.
Object Rbf::params() const {
  Object values;
  for (const auto& [key, value] : parameters().write(params_)) {
    const bool idle =
        (key == "persistence" && !data_->series) || (key == "classStart" && data_->classes.empty());
    if (!idle) values.set(key, value);
  }
  return values;
}

Object Rbf::bounds() const {
  Object narrowed;
  if (initial_centers_.size() > 0) narrowed.set("centers", bounds::fixed());
  if (split_is_given_) narrowed.set("testFraction", bounds::fixed());
  if (static_cast<double>(data_->training().x.rows()) > limits::centers)
    narrowed.set("centerMethod", bounds::without({"all"}));
  Object count;
  if (params_.center_method == CenterMethod::all) count.merge(bounds::at_most(limits::centers));
  if (const auto& series = data_->series) {
    const Index window = std::ranges::max(series->lags) + series->horizon + 1;
    count.merge(bounds::at_least(3 * static_cast<double>(window)));
  }
  return narrowed.set("data.count", count);
}

State Rbf::start() const {
  State state{.data = data_,
              .placement = Placement(data_->training(), params_, initial_centers_, seed_),
              .random = Random(seed_, Stream::order)};
  if (state.placement.done()) enter(state, Phase::widths);
  return state;
}

std::shared_ptr<const Layer> Rbf::layer_of(const State& state, const Vector& widths) const {
  return std::make_shared<const Layer>(params_.form(state.data->training().persistence),
                                       state.placement.centers(), width_factor() * widths);
}

void Rbf::enter(State& state, Phase phase) const {
  const bool by_hand =
      std::max(state.data->training().t.rows(), centers_of(state).rows()) <= by_hand_size;
  if (phase == Phase::hidden && !by_hand) phase = Phase::weights;
  if (phase == Phase::outputs && !by_hand) phase = Phase::ended;
  if (phase == Phase::weights) state.outcome = Status::finished;
  state.next = phase;
  state.count = 0;
}

bool Rbf::step(State& state, Budget& budget) const {
  const Phase phase = state.next;
  bool done = true;
  if (phase == Phase::centers) {
    done = place_centers(state, budget);
  } else if (phase == Phase::widths) {
    done = size_widths(state, budget);
  } else if (phase != Phase::weights) {
    state.row = static_cast<Index>(state.count++);
    state.round = 0;
    if (state.count >= state.data->training().t.rows())
      enter(state, phase == Phase::hidden ? Phase::weights : Phase::ended);
  } else if (params_.solver == Solver::batch) {
    done = descend_by_epoch(state, budget);
  } else if (params_.solver == Solver::online) {
    descend_by_sample(state, budget);
  } else {
    done = solve(state, budget);
  }
  if (!done) return false;
  state.last = phase;
  state.edit.reset();
  return true;
}

bool Rbf::place_centers(State& state, Budget& budget) const {
  const Index round = state.placement.round();
  if (!state.placement.step(state.data->training(), params_, budget)) return false;
  state.round = round;
  if (state.placement.done()) enter(state, Phase::widths);
  return true;
}

bool Rbf::find_widths(State& state, Budget& budget) const {
  auto widths = state.placement.widths(state.data->training(), params_.rule(), budget);
  if (!widths) return false;
  state.network.layer = layer_of(state, *widths);
  state.rule_widths = std::make_shared<const Vector>(std::move(*widths));
  return true;
}

/// The widths are found all at once, and handed out a few at a time.
bool Rbf::size_widths(State& state, Budget& budget) const {
  if (!state.rule_widths && !find_widths(state, budget)) return false;
  const Index units = state.network.layer->units();
  const bool all_alike = params_.rule() == WidthRule::fixed || params_.rule() == WidthRule::span;
  state.sized =
      all_alike ? units : std::min(units, state.sized + (units + width_steps - 1) / width_steps);
  state.round = 0;
  if (state.sized == units) enter(state, Phase::hidden);
  return true;
}

bool Rbf::decompose_table(State& state, Budget& budget) const {
  const Training& training = state.data->training();
  while (!state.table) {
    if (auto table = state.fitting.resume(*state.network.layer, training.x, training.t,
                                          params_.lambda(), budget)) {
      state.table = std::make_shared<const Decomposition>(std::move(*table));
      state.fitting = {};
    } else if (budget.exhausted()) {
      return false;
    }
  }
  return true;
}

bool Rbf::regularize(State& state, Budget& budget) const {
  const Training& training = state.data->training();
  const Layer& layer = *state.network.layer;
  const auto sums = state.fitting.sum_products(layer, training.x, training.t, budget);
  if (!sums) return false;
  auto [normal, weights] = solve_regularized(layer, *sums, params_.lambda());
  budget.spend(sums->rows(), sums->size());
  state.normal = std::make_shared<const Cholesky>(std::move(normal));
  state.network.weights = std::move(weights);
  return true;
}

bool Rbf::solve(State& state, Budget& budget) const {
  if (params_.solver == Solver::average) {
    const Training& training = state.data->training();
    const auto winners = state.matching.advance(centers_of(state), training.points, budget);
    if (!winners) return false;
    state.network.weights =
        Averages(*state.network.layer, training.x, training.t, *winners).weights;
  } else if (params_.solver == Solver::regularization) {
    if (!regularize(state, budget)) return false;
  } else {
    if (!decompose_table(state, budget)) return false;
    state.network.weights = state.table->weights(params_.lambda());
  }
  state.round = 0;
  enter(state, Phase::outputs);
  return true;
}

bool Rbf::descend_by_epoch(State& state, Budget& budget) const {
  const Training& training = state.data->training();
  const Index rows = training.t.rows();
  Network network = state.network;
  if (!network.trained()) network.weights = starting_weights(*network.layer, training.t);
  if (state.partial_rows == 0) state.partial = Gradient::of(network, params_.adapt);
  if (!params_.adapt) {
    if (!decompose_table(state, budget)) return false;
    state.partial.add_table(network, *state.table);
    budget.spend(8, network.weights.rows(), network.weights.rows() + network.weights.size());
  }
  while (params_.adapt) {
    const Index count = std::min(block_rows, rows - state.partial_rows);
    state.partial.add_rows(network, training.x, training.t, state.partial_rows, count);
    budget.spend(count, 3 * (network.layer->cost() + network.weights.size()));
    state.partial_rows += count;
    if (state.partial_rows == rows) break;
    if (budget.exhausted()) return false;
  }
  state.partial_rows = 0;
  state.partial.add_ridge(network, params_.lambda());
  const bool settled = state.count > 0 && std::abs(state.gradient.error - state.partial.error) <=
                                              1e-10 * state.first_error;
  state.network = std::move(network);
  state.round = state.count;
  take_gradient_step(state, std::exchange(state.partial, {}), static_cast<double>(rows));
  if (state.next != Phase::weights) return true;
  if (settled) state.outcome = Status::converged;
  if (settled || state.count == params_.epochs) enter(state, Phase::outputs);
  return true;
}

void Rbf::descend_by_sample(State& state, Budget& budget) const {
  const Training& training = state.data->training();
  const Index rows = training.t.rows();
  if (!state.network.trained())
    state.network.weights = starting_weights(*state.network.layer, training.t);
  if (state.count % rows == 0 || !state.order) {
    state.order = std::make_shared<const std::vector<Index>>(state.random.sample(rows, rows));
  }
  state.row = (*state.order)[state.count % rows];
  state.round = state.count / rows;
  Gradient gradient = Gradient::of(state.network, params_.adapt);
  gradient.add_rows(state.network, training.x, training.t, state.row, 1);
  gradient.add_ridge(state.network, params_.lambda() / static_cast<double>(rows));
  budget.spend(params_.adapt ? 6 : 2, state.network.layer->cost() + state.network.weights.size());
  take_gradient_step(state, std::move(gradient), 1);
  if (state.next == Phase::weights && state.count >= Step{rows} * params_.epochs.value_or(1))
    enter(state, Phase::outputs);
}

/// The rates are per row, so that they mean the same for a table of any length.
void Rbf::take_gradient_step(State& state, Gradient gradient, double rows) const {
  if (state.count++ == 0) {
    // The yardstick for divergence is never below the error of answering 0 to everything.
    const Matrix& t = state.data->training().t;
    state.first_error =
        std::max(gradient.error, t.squaredNorm() * rows / static_cast<double>(2 * t.rows()));
  }
  Network next = descend(state.network, gradient, params_.rate.value_or(0) / rows,
                         params_.adapt_rate.value_or(0) / rows);
  state.before = state.network;
  if (gradient.error <= 1e8 * state.first_error && is_finite(next)) {
    state.network = std::move(next);
  } else {
    state.outcome = Status::diverged;
    enter(state, Phase::ended);
  }
  state.gradient = std::move(gradient);
}

Position Rbf::position(const State& state) const {
  constexpr std::array names{"centers", "widths", "hidden", "weights", "outputs"};
  Step planned = 0;
  if (state.last == Phase::weights && params_.by_gradient()) {
    planned = Step{params_.epochs.value_or(1)} *
              (params_.solver == Solver::online ? state.data->training().t.rows() : 1);
  }
  const bool after_the_end = state.edit && state.next == Phase::ended;
  return {.phase = after_the_end ? "edits" : names.at(static_cast<std::size_t>(state.last)),
          .round = state.round,
          .planned = planned};
}

double Rbf::bytes(const State& state) {
  const Index numbers = 4 * (centers_of(state).size() + state.network.weights.size());
  const Index own_rows = state.next == Phase::centers ? state.data->training().x.rows() : 0;
  const Index table = state.edit ? 4 * state.data->inputs.size() +
                                       state.network.weights.rows() * state.network.weights.rows()
                                 : 0;
  return 1000 + 8 * static_cast<double>(numbers + own_rows + table);
}

/// The solve on some of the rows, with their share of the ridge.
Network Rbf::network_from_sample(const State& state, Index rows, Budget& budget) const {
  const Training& all = state.data->training();
  const Training some = all.sample(rows, seed_);
  Budget unlimited;
  Network network = state.network;
  if (!state.rule_widths) {
    const auto widths = Placement(state.placement).widths(some, params_.rule(), unlimited);
    if (!widths) return {};
    network.layer = layer_of(state, *widths);
  }
  const double ridge =
      params_.lambda() * static_cast<double>(some.t.rows()) / static_cast<double>(all.t.rows());
  const Layer& layer = *network.layer;
  network.weights =
      params_.solver == Solver::regularization
          ? solve_regularized(layer, *Fitting().sum_products(layer, some.x, some.t, unlimited),
                              ridge)
                .weights
          : decompose(layer, some.x, some.t, ridge).weights(ridge);
  budget.spend(rows, network.layer->units(), network.layer->units() + some.x.cols());
  return network;
}

/// What the network would be if the centers stopped here, where that is cheap to find out.
Network Rbf::network_if_stopped(const State& state, Budget& budget) const {
  const Index units = centers_of(state).rows();
  if (units == 0 || params_.by_gradient()) return {};
  const auto columns = static_cast<double>(centers_of(state).cols());
  const double m = static_cast<double>(units) + (params_.form().linear ? columns : 0);
  const double solving = (params_.solver == Solver::regularization ? 1 : 20) * m * m * m;
  const double affordable_rows = (5e7 - solving) / (m * (m + columns));
  if (affordable_rows < static_cast<double>(state.data->training().x.rows())) {
    if (affordable_rows < 8 * m || params_.solver == Solver::average) return {};
    return network_from_sample(state, static_cast<Index>(affordable_rows), budget);
  }
  State ahead = state;
  Budget unlimited;
  while (ahead.sized < units) size_widths(ahead, unlimited);
  solve(ahead, unlimited);
  budget.spend(unlimited.spent());
  return ahead.network;
}

std::vector<double> Rbf::measure(const State& state, Budget& budget) const {
  const double objective = state.last == Phase::centers ? state.placement.objective() : blank;
  const Network network =
      state.network.trained() ? state.network : network_if_stopped(state, budget);
  if (!network.trained()) return {blank, blank, objective};
  const Index most = std::clamp<Index>(20'000'000 / network.layer->cost(), 200, 2000);
  const auto outputs = [&](const Matrix& x) {
    budget.spend(x.rows(), network.layer->cost());
    return network.outputs(x);
  };
  return {score(*state.data, Role::training, most, outputs).error(),
          score(*state.data, Role::held_out, most, outputs).error(), objective};
}

}  // namespace trefoil::rbf
