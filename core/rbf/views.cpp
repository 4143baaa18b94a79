// Pictures that are too costly for every frame.
#include "rbf/views.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/limits.hpp"
#include "rbf/control.hpp"
#include "rbf/rbf.hpp"
#include "rbf/separability.hpp"
#include "rbf/surface.hpp"
#include "rbf/vectors.hpp"

namespace trefoil::rbf {
namespace {

/// The rows that are drawn: all of a small table, and an even sample of a large one.
std::vector<Index> shown_rows(const Dataset& data) {
  std::vector<Index> rows = first_indices(data.inputs.rows());
  std::erase_if(rows, [&](Index i) { return data.roles()[i] == Role::removed; });
  return thinned(
      rows, std::clamp<Index>(200'000 / (data.inputs.cols() + data.targets.cols()), 100, 2000));
}

Matrix scaled_rows(const Dataset& data, const std::vector<Index>& rows) {
  return data.scale(take(data.inputs, rows));
}

/// The class that each row stands for; -1 for a blank row.
std::vector<Index> classes_of(const Matrix& rows) {
  std::vector<Index> classes(rows.rows());
  for (Index i = 0; i < rows.rows(); ++i)
    classes[i] = rows.row(i).hasNaN() ? -1 : largest_in_row(rows, i);
  return classes;
}

std::vector<int> roles_of(const Dataset& data, const std::vector<Index>& rows) {
  std::vector<int> roles;
  roles.reserve(rows.size());
  for (const Index i : rows) roles.push_back(static_cast<int>(data.roles()[i]));
  return roles;
}

/// The least and the greatest value of each column, as two rows. Blanks do not count.
Matrix bounds_of(const Matrix& rows) {
  Matrix bounds = Matrix::Constant(2, rows.cols(), blank);
  for (Index i = 0; i < rows.rows(); ++i) {
    for (Index j = 0; j < rows.cols(); ++j) {
      bounds(0, j) = std::fmin(bounds(0, j), rows(i, j));
      bounds(1, j) = std::fmax(bounds(1, j), rows(i, j));
    }
  }
  return bounds;
}

/// Taken from the rows before any edit, so that a plot holds still under the pointer.
Object bounds_view(const Dataset& data, const std::optional<Projection>& projection) {
  return {
      {"planeBounds", bounds_of(on_plane(data, projection, scaled_rows(data, shown_rows(data))))},
      {"targetBounds", bounds_of(data.targets)}};
}

Object data_view(const Dataset& data, const std::optional<Projection>& projection) {
  const std::vector<Index> rows = shown_rows(data);
  const Matrix targets = take(data.targets, rows);
  Object view{{"rows", rows},
              {"total", data.inputs.rows() - std::ssize(data.rows_with(Role::removed))},
              {"roles", roles_of(data, rows)},
              {"plane", on_plane(data, projection, scaled_rows(data, rows))},
              {"targets", targets},
              {"classOf", data.classes.empty() ? Value() : Value(classes_of(targets))},
              {"classes", data.classes},
              {"names", data.names},
              {"targetNames", data.target_names},
              {"factors", data.scaler().factor()}};
  if (projection)
    view.set("variances", projection->variances / std::max(projection->total_variance, 1e-300));
  if (data.series)
    view.set("series",
             Object{{"firstTime", data.series->first_time}, {"horizon", data.series->horizon}});
  return view;
}

/// The center that each shown row belongs to: as k-means last assigned it, or else the nearest.
std::vector<Index> owners_of(const State& state, const std::vector<Index>& rows, const Matrix& x) {
  std::vector<Index> owners(rows.size(), -1);
  const std::vector<Nearest>* assigned = state.placement.winners();
  if (assigned != nullptr) {
    std::vector<Index> by_row(state.data->inputs.rows(), -1);
    for (std::size_t i = 0; i < assigned->size(); ++i)
      by_row[state.data->training().rows[i]] = (*assigned)[i].index;
    std::ranges::transform(rows, owners.begin(), [&](Index i) { return by_row[i]; });
  } else if (centers_of(state).rows() > 0) {
    Budget unlimited;
    const auto winners = Matching().advance(centers_of(state), x.cast<float>(), unlimited);
    std::ranges::transform(*winners, owners.begin(), &Nearest::index);
  }
  return owners;
}

Object fit_view(const State& state) {
  const Dataset& data = *state.data;
  const Network& network = state.network;
  const std::vector<Index> rows = shown_rows(data);
  const Matrix x = scaled_rows(data, rows);
  if (!network.trained()) return {{"owners", owners_of(state, rows, x)}};
  const Matrix outputs = network.outputs(x);
  const Index most = std::max<Index>(2000, 100'000'000 / network.layer->cost());
  const auto answer = [&](const Matrix& inputs) { return network.outputs(inputs); };
  return {{"outputs", outputs},
          {"answers", data.classes.empty() ? Value() : Value(classes_of(outputs))},
          {"training", score(data, Role::training, most, answer).describe()},
          {"heldOut", score(data, Role::held_out, most, answer).describe()}};
}

/// How well the network answers new `inputs` whose `targets` are known.
Value score_view(const State& state, const Field& request) {
  const Dataset& data = *state.data;
  const Matrix outputs = outputs_or_blanks(data, state.network, data.read_rows(request["inputs"]));
  const Field field = request["targets"];
  const Matrix& targets = field.matrix();
  field.expect_size(targets.rows(), outputs.rows(), "rows, one for each input");
  field.expect_size(targets.cols(), outputs.cols(), "values in each row, one for each output");
  return score(outputs, targets, false).describe();
}

/// The last `count` rows in order, with their outputs: a series, a sound or a picture.
Object rows_view(const State& state, const Field& request) {
  const Dataset& data = *state.data;
  std::vector<Index> rows = first_indices(data.inputs.rows());
  const Index count =
      std::min(data.inputs.rows(), request["count"].count(1, static_cast<Index>(limits::rows)));
  rows.erase(rows.begin(), rows.end() - count);
  const Matrix x = scaled_rows(data, rows);
  const bool with_linear = request["linear"].given() && request["linear"].flag();
  return {{"first", rows.front()},
          {"roles", roles_of(data, rows)},
          {"inputs", take(data.inputs, rows)},
          {"targets", take(data.targets, rows)},
          {"outputs", state.network.trained() ? Value(state.network.outputs(x)) : Value()},
          {"linear", with_linear ? Value(linear_baseline(data)(x)) : Value()}};
}

/// For one input: each unit's bump and their sum, and a mixture's density in the data's own units.
Object curves_view(const State& state, const Field& request) {
  const Dataset& data = *state.data;
  request.expect_size(data.inputs.cols(), 1, "input");
  const Matrix steps = read_steps(request["x"], request["count"].count(2, 4096));
  const Matrix x = data.scale(steps);
  Object view{{"x", steps.col(0)}};
  if (const Mixture* mixture = state.placement.mixture()) {
    Matrix parts = mixture->log_terms(x).transpose();
    exponentiate(std::span(parts.data(), parts.size()));
    parts *= data.scaler().factor()(0);
    view.merge({{"densities", parts}, {"density", parts.colwise().sum()}});
  }
  const Network& network = state.network;
  if (!network.layer) return view;
  const Matrix bumps = network.layer->design(x).leftCols(state.sized).transpose();
  if (!network.trained()) return view.set("bumps", bumps);
  const Index output = request["output"].given() ? request["output"].index(data.targets.cols()) : 0;
  if (network.has_slopes())
    view.set("line",
             Vector(network.slopes()(0, output) * x.col(0).array() + network.bias()(output)));
  return view.merge({{"bumps", network.weights.col(output).head(state.sized).asDiagonal() * bumps},
                     {"outputs", network.outputs(x).transpose()}});
}

/// A network whose output is one unit's activation.
Network lone_unit(const Layer& layer, Index unit) {
  const Layer::Form form{layer.form().kernel, layer.form().normalized, false};
  return {.layer = std::make_shared<const Layer>(form, layer.centers(), layer.widths()),
          .weights = Vector::Unit(layer.units(), unit)};
}

FloatMatrix surface_view(const State& state, const Field& request) {
  request.allow_only({"name", "x", "y", "width", "height", "unit", "output", "ahead"});
  Network network = state.network;
  Index planes = state.data->targets.cols();
  if (request["unit"].given()) {
    planes = 1;
    const Index unit = request["unit"].index(static_cast<Index>(limits::centers));
    network = unit < state.sized ? lone_unit(*network.layer, unit) : Network();
  } else if (request["output"].given()) {
    const Index output = request["output"].index(std::exchange(planes, 1));
    if (network.trained()) network.weights = state.network.weights.col(output);
  }
  const Area area(request, *state.data, planes);
  if (network.trained()) return surface(area, network);
  return FloatMatrix::Constant(planes * area.y.size(), area.x.size(), static_cast<float>(blank));
}

/// The columns, for these rows of Phi, of the matrix that a direct solve takes T to W with.
Value inverse_columns(const State& state, const Params& params, const Matrix& phi) {
  if (!state.network.trained()) return {};
  if (params.solver == Solver::regularization) return state.normal->solve(phi.transpose());
  return params.solver == Solver::svd ? state.table->inverse_columns(phi, params.lambda())
                                      : Value();
}

/// The first rows of Phi and T, with the columns of Phi^+ that go with them.
Value matrices_view(const State& state, const Params& params) {
  if (state.sized < centers_of(state).rows() || !state.network.layer) return {};
  const Training& training = state.data->training();
  const Index count = std::min<Index>(training.t.rows(), 60);
  const Matrix phi = state.network.layer->design(training.x, 0, count);
  return Object{{"rows", std::vector(training.rows.begin(), training.rows.begin() + count)},
                {"phi", phi},
                {"targets", training.t.topRows(count)},
                {"weights", state.network.trained() ? Value(state.network.weights) : Value()},
                {"inverse", inverse_columns(state, params, phi)}};
}

Vector distances_to(const Matrix& centers, const Matrix& x) {
  return squared_gaps(x, centers).row(0).cwiseSqrt();
}

/// For `{input}` in a person's units, or for the table's `{row}`. Before the widths, only
/// distances.
Value flow_view(const State& state, const Field& request) {
  const Dataset& data = *state.data;
  const bool of_row = request["row"].given();
  const Matrix input = of_row ? Matrix(data.inputs.row(request["row"].index(data.inputs.rows())))
                              : Matrix(request["input"].vector(Blanks::allowed).transpose());
  const Matrix x = data.read_rows({input, request["input"].path()});
  if (state.sized == centers_of(state).rows() && state.network.layer)
    return flow(data, state.network, x);
  return Object{{"input", data.unscale(x).row(0)},
                {"distances", distances_to(centers_of(state), x)}};
}

}  // namespace

Matrix on_plane(const Dataset& data, const std::optional<Projection>& projection, const Matrix& x) {
  if (x.rows() == 0) return Matrix(0, std::min<Index>(2, x.cols()));
  return projection ? projection->project(x.cast<float>()) : data.unscale(x);
}

Object flow(const Dataset& data, const Network& network, const Matrix& x) {
  const Layer& layer = *network.layer;
  Vector r2(layer.units());
  layer.squared_radii(x.data(), std::span(r2.data(), r2.size()));
  Vector kernels = r2;
  apply_kernel(layer.form().kernel, std::span(kernels.data(), kernels.size()));
  const Vector phi = layer.design(x).row(0).head(layer.units());
  Object numbers{{"input", data.unscale(x).row(0)},
                 {"distances", distances_to(layer.centers(), x)},
                 {"radii", r2.cwiseSqrt()},
                 {"kernels", kernels},
                 {"activations", phi}};
  if (!network.trained()) return numbers;
  const Matrix outputs = network.outputs(x);
  if (network.has_slopes()) numbers.set("linear", products(x.transpose(), network.slopes()).row(0));
  return numbers.merge({{"terms", phi.asDiagonal() * network.weights.topRows(layer.units())},
                        {"bias", network.bias()},
                        {"outputs", outputs.row(0)},
                        {"answer", data.classes.empty() ? 0 : largest_in_row(outputs, 0)}});
}

Matrix outputs_or_blanks(const Dataset& data, const Network& network, const Matrix& x) {
  limits::check(static_cast<double>(x.rows()) * static_cast<double>(data.targets.cols()),
                limits::cells, "rows", "outputs");
  return network.trained() ? network.outputs(x)
                           : Matrix::Constant(x.rows(), data.targets.cols(), blank);
}

Value Rbf::view(const State& state, const Field& request) const {
  if (request["ahead"].given() && request["ahead"].flag() && !state.network.trained()) {
    Budget unlimited;
    State ahead = state;
    ahead.network = network_if_stopped(state, unlimited);
    ahead.sized = centers_of(state).rows();
    return ahead.network.trained() ? view(ahead, request) : Value();
  }
  enum class Name {
    surface,
    data,
    fit,
    score,
    baselines,
    rows,
    curves,
    flow,
    matrices,
    hidden,
    control,
    separability
  };
  switch (static_cast<Name>(
      request["name"].choice({"surface", "data", "fit", "score", "baselines", "rows", "curves",
                              "flow", "matrices", "hidden", "control", "separability"}))) {
    case Name::surface:
      return surface_view(state, request);
    case Name::data:
      return data_view(*state.data, projection_)
          .merge(bounds_view(*data_, projection_))
          .set("truth", truth_);
    case Name::fit:
      return fit_view(state);
    case Name::score:
      return score_view(state, request);
    case Name::baselines:
      return baselines(*state.data);
    case Name::rows:
      return rows_view(state, request);
    case Name::curves:
      return curves_view(state, request);
    case Name::flow:
      return flow_view(state, request);
    case Name::matrices:
      return matrices_view(state, params_);
    case Name::hidden:
      if (!state.network.layer || state.sized < centers_of(state).rows()) return {};
      return hidden_view(*state.data, state.network,
                         scaled_rows(*state.data, shown_rows(*state.data)));
    case Name::control:
      return control_view(*state.data, state.network, request);
    case Name::separability:
      break;
  }
  return separability_view(state.data->training().x, request, seed_);
}

}  // namespace trefoil::rbf
