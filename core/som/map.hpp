#pragma once

#include "base/process.hpp"
#include "som/analysis.hpp"
#include "som/batch.hpp"
#include "som/dataset.hpp"
#include "som/online.hpp"

namespace trefoil::som {

/// A Kohonen map learning. A step is one row when it learns online, and one epoch in batch.
/// map.cpp has the steps, frame.cpp what explains them, and views.cpp what is read from the map.
class Map {
 public:
  enum class Stop { not_yet, last_epoch, steady, tolerance };

  /// What the last step did.
  struct Event {
    enum class Kind { start, sample, batch, present, move };
    Kind kind = Kind::start;
    Index epoch = 0;
    Index place = 0;  ///< Of the row within its epoch.
    Index row = 0;
    Index unit = no_unit;  ///< The winner, or the unit that was moved.
    double rate = 0;
    double radius = 0;
  };

  /// More about a step that replaced the weights: a batch epoch or a move.
  struct Replaced {
    FloatMatrix before;
    Vector hits{};
    Vector mass{};
  };

  /// All that can be read.
  struct Progress {
    Units units;
    Random random;
    Index epoch = 0;
    Index place = 0;  ///< Of the next row within the epoch.
    Event event{};
    Stop stop = Stop::not_yet;
    Step healing_steps = 0;  ///< Added by moves after the end.
    std::shared_ptr<const std::vector<Index>> order{};
    std::shared_ptr<const FloatMatrix> at_epoch_start{};
    std::shared_ptr<const Replaced> replaced{};
  };

  /// The end of an epoch, held back while its error is measured against the tolerance.
  struct Check {
    Progress next;
    PointSet units;
    Index rows_done = 0;
    Errors errors{};
  };

  struct State {
    Progress now;
    std::optional<BatchEpoch> batch{};
    std::optional<Check> check{};
  };

  /// `present` an input of one's own, or `move` a unit. Either takes a row, or a place on the
  /// stage.
  struct Edit {
    std::optional<Index> moved_unit;
    FloatMatrix row;
    Vector place;
  };

  explicit Map(const Ingredients& given);

  static List describe() { return parameters().describe(); }
  static std::vector<Generator> generators();
  [[nodiscard]] Object params() const;
  [[nodiscard]] Object bounds() const;

  [[nodiscard]] State start() const;
  bool step(State& state, Budget& budget) const;
  [[nodiscard]] Edit read_edit(const Field& field) const;
  void apply(State& state, const Edit& edit) const;

  [[nodiscard]] static Status status(const State& state);
  [[nodiscard]] Position position(const State& state) const;
  [[nodiscard]] double bytes(const State& /*state*/) const { return keyframe_bytes_; }
  [[nodiscard]] std::vector<std::string> trace_names() const;
  [[nodiscard]] std::vector<double> measure(const State& state, Budget& budget) const;

  [[nodiscard]] Object frame(const State& state) const;
  [[nodiscard]] Object model(const State& state) const;
  [[nodiscard]] Value predict(const State& state, const Field& rows) const;
  [[nodiscard]] Value view(const State& state, const Field& request) const;

 private:
  [[nodiscard]] bool is_online() const { return params_.algorithm == Algorithm::online; }
  [[nodiscard]] Index steps_per_epoch() const { return is_online() ? data_.training.size() : 1; }
  [[nodiscard]] Step planned_steps() const { return Step{*params_.epochs} * steps_per_epoch(); }
  [[nodiscard]] Step steps_done(const Progress& now) const {
    return Step{now.epoch} * steps_per_epoch() + now.place;
  }
  [[nodiscard]] double share(Step done) const;
  [[nodiscard]] double rate(Step done) const;
  [[nodiscard]] double radius(Step done) const { return radius_.at(share(done)); }
  [[nodiscard]] FloatMatrix first_weights() const;

  void set_clock(Progress& now, Step done) const;
  void learn_row(Progress& now, Budget& budget) const;
  void learn(Progress& now, const float* x, Step done) const;
  void take_batch(Progress& now, const BatchEpoch& epoch) const;
  void end_epoch(Progress& now) const;
  bool check_error(State& state, Budget& budget) const;
  void move_unit(Progress& now, Index unit, const Edit& edit) const;

  [[nodiscard]] Object explain(const Progress& now, const FloatMatrix& after) const;
  [[nodiscard]] Object explain_input(const Progress& now) const;
  [[nodiscard]] Object explain_batch(const Progress& now) const;
  [[nodiscard]] std::vector<float> strengths(Index center, double radius) const;
  [[nodiscard]] static Value stop_name(Stop stop);
  [[nodiscard]] bool fits_on_paper() const;

  [[nodiscard]] Index affordable_rows(double work) const;
  [[nodiscard]] Object analyze(const PointSet& units, const Rows& rows, const Rows& held_out,
                               bool with_winners = false) const;
  [[nodiscard]] Object describe_data() const;
  [[nodiscard]] Object describe_tour(const FloatMatrix& weights) const;
  [[nodiscard]] Object describe_picture(const PointSet& units) const;
  [[nodiscard]] std::vector<Index> sampled_rows_of(const PointSet& units, Index unit) const;
  [[nodiscard]] Object describe_unit(const PointSet& units, const Field& request) const;
  [[nodiscard]] Object describe_reach(const PointSet& units, const Field& request) const;

  std::uint32_t seed_;
  Params params_;
  Dataset data_;
  Lattice lattice_;
  Decay rate_;
  Decay radius_;
  double keyframe_bytes_;
  /// The rows on which the curves are measured.
  Rows traced_;
};

}  // namespace trefoil::som
