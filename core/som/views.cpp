// What is read from a map: its model, its answers, and the pictures that cost too much for a frame.
#include "base/limits.hpp"
#include "data/kmeans.hpp"
#include "som/arm.hpp"
#include "som/map.hpp"

namespace trefoil::som {
namespace {

constexpr Index most_drawn_rows = 4000;
/// Multiply-adds for a view that is redrawn as the map learns: a few milliseconds.
constexpr double live_work = 1e8;

/// With a blank in place of each -1.
Vector with_blanks(const std::vector<Index>& indices) {
  Vector numbers(std::ssize(indices));
  for (Index i = 0; i < numbers.size(); ++i)
    numbers(i) = indices[i] < 0 ? blank : static_cast<double>(indices[i]);
  return numbers;
}

Object describe_lattice(const Lattice& lattice) {
  Matrix places(lattice.size(), 2);
  for (Index unit = 0; unit < lattice.size(); ++unit) {
    for (const Index k : {0, 1}) places(unit, k) = lattice.place(unit)[k];
  }
  std::vector<Index> ends;
  for (const auto& edge : lattice.edges()) ends.insert(ends.end(), edge.begin(), edge.end());
  return {{"places", places}, {"edges", ends}};
}

}  // namespace

/// How many rows can be matched for about `work` multiply-adds.
Index Map::affordable_rows(double work) const {
  const double per_row =
      static_cast<double>(lattice_.size() + 100) * static_cast<double>(data_.columns() + 20);
  return static_cast<Index>(std::clamp(work / per_row, 100.0, limits::rows));
}

Object Map::analyze(const PointSet& units, const Rows& rows, const Rows& held_out,
                    bool with_winners) const {
  const FloatMatrix weights = units.points();
  Errors errors;
  const std::vector<Index> winners =
      match_rows(units, lattice_, rows.scaled, 0, rows.size(), errors);
  const std::vector<Index> clusters = cluster_units(weights, *params_.clusters);
  Object analysis{{"quantizationError", errors.quantization()},
                  {"topographicError", errors.topographic()},
                  {"hits", count_hits(winners, lattice_.size())},
                  {"clusters", clusters}};
  if (with_winners) analysis.set("winners", with_blanks(winners));
  if (data_.classes.empty()) return analysis;

  const std::vector<Index> labels = majority_labels(winners, rows.labels, lattice_.size());
  const Agreement agreement =
      match_clusters(clusters, winners, rows.labels, std::ssize(data_.classes));
  return analysis.merge(
      {{"labels", with_blanks(labels)},
       {"purity", purity(winners, labels, rows.labels)},
       {"clusterClasses", with_blanks(agreement.class_of_cluster)},
       {"clusterAgreement", agreement.share},
       {"testAccuracy", accuracy(weights, labels, held_out.scaled, held_out.labels)}});
}

Object Map::model(const State& state) const {
  const PointSet units = state.now.units.now();
  const FloatMatrix weights = units.points();
  const Object scaling{{"mean", data_.scaler.mean()}, {"factor", data_.scaler.factor()}};
  Object model{{"network", "som"},
               {"rows", lattice_.rows()},
               {"columns", lattice_.columns()},
               {"lattice", lattice_.hexagonal() ? "hexagonal" : "rectangular"},
               {"toroidal", lattice_.toroidal()},
               {"names", data_.names},
               {"classes", data_.classes},
               {"scaling", scaling},
               {"weights", data_.scaler.unscale(weights)},
               {"uMatrix", u_matrix(weights, lattice_)},
               {"stop", stop_name(state.now.stop)}};
  model.merge(analyze(units, data_.training, data_.held_out)).merge(describe_tour(weights));
  if (data_.picture && params_.features == Features::blocks) {
    const Object coded = describe_picture(units);
    for (const char* key : {"psnr", "bitsPerPixel", "codebookBitsPerPixel"})
      model.set(key, coded[key]);
  }
  return model;
}

Value Map::predict(const State& state, const Field& rows) const {
  return with_blanks(find_winners(state.now.units.now(), data_.scale(rows, Blanks::allowed)));
}

/// All that stays the same through a run.
Object Map::describe_data() const {
  const Rows drawn =
      sample_rows(data_.training, data_.cities ? data_.training.size() : most_drawn_rows);
  const Matrix& inputs = data_.inputs.get<Matrix>();
  Vector low = Vector::Constant(inputs.cols(), infinity);
  Vector high = -low;
  for (Index i = 0; i < inputs.rows(); ++i) {
    for (Index j = 0; j < inputs.cols(); ++j) {
      low(j) = std::min(low(j), inputs(i, j));
      high(j) = std::max(high(j), inputs(i, j));
    }
  }
  Object data{{"count", data_.training.size()},
              {"testCount", data_.held_out.size()},
              {"rows", spread_sample(data_.training.size(), drawn.size())},
              {"points", data_.to_stage(drawn.scaled)},
              {"labels", with_blanks(drawn.labels)},
              {"classes", data_.classes},
              {"names", data_.names},
              {"low", low},
              {"high", high},
              {"factor", data_.scaler.factor()}};
  if (data_.is_projected()) {
    const Projection& pca = data_.components();
    data.set("explained", Vector(pca.variances.head(3) / std::max(pca.total_variance, 1e-300)));
  }
  if (inputs.size() <= 400) data.set("inputs", data_.inputs);
  if (data_.picture) {
    data.merge({{"pixels", FloatMatrix(data_.picture->pixels.cast<float>())},
                {"channels", data_.picture->channels}});
  }
  if (data_.cities && data_.cities->size() <= 1000) {
    const Cities& cities = *data_.cities;
    data.set("twoOptLength", cities.length(two_opt(cities, nearest_neighbor_tour(cities))));
    if (const auto best = optimal_tour(cities)) data.set("optimalLength", cities.length(*best));
  }
  return data.merge(describe_lattice(lattice_));
}

/// The winner of each block or square of the picture, and for blocks what that coding achieves.
Object Map::describe_picture(const PointSet& units) const {
  if (!data_.picture) throw Error(Fault::unavailable, "view.name", "This map has no picture.");
  const Picture& picture = *data_.picture;
  const bool blocks = params_.features == Features::blocks;
  const Index side = blocks ? params_.block_size : texture_stride(picture);
  const std::vector<Index> winners = find_winners(units, data_.training.scaled);
  Object view{{"side", side}, {"across", picture.across(side)}, {"winners", winners}};
  if (!blocks) return view;
  const Coding coding = code_picture(picture, side, data_.scaler.unscale(units.points()), winners);
  return view.merge({{"codebook", coding.codebook},
                     {"psnr", coding.psnr},
                     {"bitsPerPixel", coding.bits_per_pixel},
                     {"codebookBitsPerPixel", coding.codebook_bits_per_pixel}});
}

/// The rows that a unit wins, among those that the live analysis covers.
std::vector<Index> Map::sampled_rows_of(const PointSet& units, Index unit) const {
  const std::vector<Index> positions =
      spread_sample(data_.training.size(), affordable_rows(live_work));
  const std::vector<Index> winners =
      find_winners(units, take_rows(data_.training.scaled, positions));
  std::vector<Index> rows;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    if (winners[i] == unit) rows.push_back(positions[i]);
  }
  return rows;
}

/// A unit's weights and its rows, with the cells of 50 of them from `first` on. A request that
/// knows the winners of all rows, from the analysis, gives the unit's `rows` itself.
Object Map::describe_unit(const PointSet& units, const Field& request) const {
  const Index unit = request["unit"].index(lattice_.size());
  const Field given = request["rows"];
  std::vector<Index> all = given.given() ? std::vector<Index>() : sampled_rows_of(units, unit);
  if (given.given() && !given.value().get_if<List>()) {
    for (const double row : given.vector())
      all.push_back(Field(row, given.path()).index(data_.training.size()));
  }
  const Index asked = request["first"].given() ? request["first"].index(data_.training.size()) : 0;
  const Index first = asked < std::ssize(all) ? asked : 0;
  const auto rows = std::span(all).subspan(first);
  const Index listed = std::min<Index>(50, std::ssize(rows));
  Matrix inputs(listed, data_.columns());
  std::vector<Index> labels(listed, unlabelled);
  for (Index i = 0; i < listed; ++i) {
    inputs.row(i) = data_.inputs.get<Matrix>().row(rows[i]);
    if (!data_.training.labels.empty()) labels[i] = data_.training.labels[rows[i]];
  }
  return {{"unit", unit},
          {"weights", data_.scaler.unscale(units.points().row(unit)).row(0)},
          {"searched", given.given() ? data_.training.size()
                                     : std::min(data_.training.size(), affordable_rows(live_work))},
          {"rows", all},
          {"first", first},
          {"inputs", inputs},
          {"labels", with_blanks(labels)}};
}

Object Map::describe_reach(const PointSet& units, const Field& request) const {
  request.expect_size(data_.columns(), 4, "columns in the data: x, y, shoulder and elbow");
  const Pair target{request["x"].number(-100, 100), request["y"].number(-100, 100)};
  Matrix row(1, 4);
  row << target[0], target[1], blank, blank;
  const Index winner = units.nearest(data_.scaler.scale(row).data()).index;
  const Matrix weights = data_.scaler.unscale(units.points());
  return {{"unit", winner},
          {"coarse", Pose{{weights(winner, 2), weights(winner, 3)}}.describe(target)},
          {"corrected", reach(weights, lattice_, winner, target).describe(target)}};
}

Value Map::view(const State& state, const Field& request) const {
  enum class View { data, inputs, analysis, weights, unit, picture, reach };
  const auto view = static_cast<View>(request["name"].choice(
      {"data", "inputs", "analysis", "weights", "unit", "picture", "reach"}));
  const PointSet units = state.now.units.now();
  switch (view) {
    case View::data:
      return describe_data();
    case View::inputs:
      return data_.inputs;
    case View::weights:
      return data_.scaler.unscale(units.points());
    case View::unit:
      return describe_unit(units, request);
    case View::picture:
      return describe_picture(units);
    case View::reach:
      return describe_reach(units, request);
    case View::analysis:
      break;
  }
  const bool all = request["all"].given() && request["all"].flag();
  const Index count = all ? static_cast<Index>(limits::rows) : affordable_rows(live_work);
  const Rows rows = sample_rows(data_.training, count);
  return analyze(units, rows, sample_rows(data_.held_out, count), all).set("counted", rows.size());
}

}  // namespace trefoil::som
