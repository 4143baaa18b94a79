// What a state says of itself: the frame with its event's numbers, and the model.
#include <algorithm>
#include <cmath>

#include "rbf/rbf.hpp"
#include "rbf/views.hpp"
#include "rbf/widths.hpp"

namespace trefoil::rbf {
namespace {

/// Back in a person's units. Centering and floats turn a 0 into 3e-9, which is put right for
/// reading.
Matrix readable(const Dataset& data, const Matrix& scaled) {
  Matrix own = data.unscale(scaled);
  for (Index i = 0; i < own.rows(); ++i) {
    for (Index j = 0; j < own.cols(); ++j) {
      if (std::abs(own(i, j)) < 2e-7 * std::abs(data.scaler().mean()(j))) own(i, j) = 0;
    }
  }
  return own;
}

/// The unit that the last move took farthest, with its place before and after.
Object largest_move(const State& state) {
  const Matrix& from = state.placement.previous();
  const Matrix& to = state.placement.centers();
  const Index unit = largest_in_row((to - from).rowwise().squaredNorm().transpose(), 0);
  return {{"unit", unit},
          {"from", readable(*state.data, from.row(unit)).row(0)},
          {"to", readable(*state.data, to.row(unit)).row(0)}};
}

/// One row's distances as an example, and for a small table every row's.
Object assignment_numbers(const State& state, const std::vector<Nearest>& winners) {
  const Training& training = state.data->training();
  const Index units = centers_of(state).rows();
  const bool small = std::max(training.x.rows(), units) <= by_hand_size;
  const Layer unit_widths({}, centers_of(state), Vector::Ones(units));
  Matrix squares(small ? training.x.rows() : 1, units);
  std::vector<Index> owners;
  for (Index i = 0; i < squares.rows(); ++i) {
    unit_widths.squared_radii(training.x.row(i).data(), std::span(squares.row(i).data(), units));
    owners.push_back(winners[i].index);
  }
  return {{"rows", std::vector(training.rows.begin(), training.rows.begin() + squares.rows())},
          {"inputs", readable(*state.data, training.x.topRows(squares.rows()))},
          {"squaredDistances", squares},
          {"winners", owners}};
}

Object center_event(const State& state) {
  Object event = state.placement.event();
  const Value kind = event["kind"];
  if (kind == "assign") return event.merge(assignment_numbers(state, *state.placement.winners()));
  if (kind == "start" || kind == "pick") return event;
  event.merge(largest_move(state));
  if (kind != "move") return event;
  // The mean is the sum over the count; a person working by hand writes the sum down first.
  const auto unit = static_cast<Index>(event["unit"].get<double>());
  return event.set("sum", event["to"].get<Vector>() * event["members"].get<Vector>()(unit));
}

Object row_event(const char* kind, const State& state, const Network& network) {
  const Training& training = state.data->training();
  return {{"kind", kind},
          {"row", training.rows[state.row]},
          {"target", state.data->targets.row(training.rows[state.row])},
          {"phi", network.layer->design(training.x, state.row, 1).row(0)},
          {"flow", flow(*state.data, network, training.x.row(state.row))}};
}

Object edit_event(const Edit& edit) {
  constexpr std::array kinds{"moveCenter", "setWidth", "addPoint", "removePoint"};
  return {{"kind", kinds.at(static_cast<std::size_t>(edit.kind))},
          {"index", edit.index},
          {"input", edit.input},
          {"width", edit.width}};
}

/// The decomposition, once it has given weights.
const Decomposition* solved_table(const State& state, const Params& params) {
  return params.solver == Solver::svd && state.network.trained() ? state.table.get() : nullptr;
}

/// For each of a person's own units, measured from the column's mean.
Value slopes(const State& state) {
  if (!state.network.trained() || !state.network.has_slopes()) return {};
  return Matrix(state.data->scaler().factor().asDiagonal() * state.network.slopes());
}

Object readout(const State& state, const Decomposition* table) {
  const Network& network = state.network;
  const bool trained = network.trained();
  return {{"weights", trained ? Value(network.weights.topRows(network.layer->units())) : Value()},
          {"bias", trained ? Value(network.bias()) : Value()},
          {"slopes", slopes(state)},
          {"rank", table != nullptr ? Value(table->rank) : Value()},
          {"singularValues", table != nullptr ? Value(table->s) : Value()}};
}

}  // namespace

/// Blank for a unit that has none yet.
Vector Rbf::widths(const State& state) const {
  Vector widths = Vector::Constant(centers_of(state).rows(), blank);
  if (state.placement.mixture() != nullptr) widths = state.placement.mixture()->sigmas;
  if (params_.center_method == CenterMethod::greedy)
    widths.setConstant(state.placement.trial_width());
  if (state.network.layer)
    widths.head(state.sized) = state.network.layer->widths().head(state.sized);
  return widths;
}

Object Rbf::width_event(const State& state) const {
  const Index unit = state.sized - 1;
  Object event{{"kind", "width"},
               {"unit", unit},
               {"base", (*state.rule_widths)(unit)},
               {"factor", width_factor()},
               {"width", state.network.layer->widths()(unit)}};
  if (params_.rule() == WidthRule::span) event.set("span", center_span(state.placement.centers()));
  if (params_.rule() != WidthRule::nearest) return event;
  const Neighbors near = nearest_neighbors(state.placement.centers())[unit];
  return event.merge({{"neighbors", std::vector(near.units.begin(), near.units.end())},
                      {"distances", std::vector(near.distances.begin(), near.distances.end())}});
}

Object Rbf::weight_event(const State& state) const {
  if (params_.solver == Solver::svd || params_.solver == Solver::regularization)
    return {{"kind", "solve"}};
  if (params_.solver == Solver::average) return {{"kind", "average"}};
  const bool online = params_.solver == Solver::online;
  Object event = online ? row_event("sample", state, state.before) : Object{{"kind", "epoch"}};
  return event.merge({{"error", state.gradient.error},
                      {"rows", online ? 1 : state.data->training().t.rows()},
                      {"before", state.before.weights},
                      {"gradient", state.gradient.weights},
                      {"after", state.network.weights}});
}

Object Rbf::event(const State& state) const {
  if (state.edit) return edit_event(*state.edit);
  switch (state.last) {
    case Phase::centers:
      return center_event(state);
    case Phase::widths:
      return width_event(state);
    case Phase::weights:
      return weight_event(state);
    default:
      return row_event(state.last == Phase::hidden ? "hidden" : "output", state, state.network);
  }
}

std::vector<std::string> Rbf::notices(const State& state) const {
  std::vector<std::string> notices = state.data->notices();
  const Index units = centers_of(state).rows();
  if (state.next != Phase::centers && params_.center_method != CenterMethod::all &&
      units < params_.center_count()) {
    const bool greedy = params_.center_method == CenterMethod::greedy;
    notices.push_back(
        "The network has " + std::to_string(units) + " of the " +
        std::to_string(params_.center_count()) + " centers asked for, because " +
        (greedy ? "no further one lowers the error." : "the data has no more different rows."));
  }
  if (const Decomposition* table = solved_table(state, params_)) {
    // Normalized activations add up to the bias's column, which always costs one rank. The columns
    // of a linear term may cost any number, as one-hot columns do.
    const Layer::Form form = params_.form();
    const Index full =
        std::min(state.data->training().t.rows(),
                 state.network.layer->first_slope() - (form.normalized && form.bias ? 1 : 0));
    if (table->rank < full) {
      notices.push_back("Φ has lost rank: " + std::to_string(table->rank) + " of " +
                        std::to_string(full) +
                        ". Some units add nothing that the others do not, so the smallest weights "
                        "that fit are taken.");
    }
  }
  if (status(state) == Status::diverged) {
    notices.emplace_back(
        "The gradient steps are too large: each overshoots by more than the last. The last finite "
        "weights are kept. Lower the learning rate.");
  }
  return notices;
}

Object Rbf::frame(const State& state) const {
  const Matrix& centers = centers_of(state);
  Object frame{{"event", event(state)},
               {"centers", readable(*state.data, centers)},
               {"plane", on_plane(*state.data, projection_, centers)},
               {"widths", widths(state)},
               {"trainingRows", state.data->training().t.rows()},
               {"notices", notices(state)}};
  if (params_.center_method == CenterMethod::som) {
    std::vector<Index> ends;
    const som::Lattice lattice = lattice_for(centers.rows(), centers.cols());
    for (const auto& edge : lattice.edges()) ends.insert(ends.end(), edge.begin(), edge.end());
    frame.set("edges", ends);
  }
  return frame.merge(readout(state, solved_table(state, params_)));
}

Object Rbf::model(const State& state) const {
  const Dataset& data = *state.data;
  const bool has_widths = !widths(state).array().isNaN().all();
  return Object{
      {"centers", data.unscale(centers_of(state))},
      {"widths", has_widths ? Value(widths(state)) : Value()},
      {"kernel", params()["kernel"]},
      {"normalized", params_.form().normalized},
      {"scaling", Object{{"mean", data.scaler().mean()}, {"factor", data.scaler().factor()}}},
      {"classes", data.classes.empty() ? Value() : Value(data.classes)},
      {"names", data.names},
      {"targetNames", data.target_names},
      {"notices", notices(state)}}
      .merge(readout(state, solved_table(state, params_)));
}

Value Rbf::predict(const State& state, const Field& rows) {
  return outputs_or_blanks(*state.data, state.network, state.data->read_rows(rows));
}

}  // namespace trefoil::rbf
