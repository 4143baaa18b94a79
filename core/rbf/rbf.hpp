#pragma once

#include <memory>
#include <optional>

#include "base/process.hpp"
#include "data/generator.hpp"
#include "data/projection.hpp"
#include "rbf/centers.hpp"
#include "rbf/cholesky.hpp"
#include "rbf/gradient.hpp"

namespace trefoil::rbf {

/// A run goes through these in order. A table small enough to work by hand also gets `hidden`,
/// which fills Phi row by row, and `outputs`, which checks the answer row by row.
enum class Phase { centers, widths, hidden, weights, outputs, ended };

/// Something that a person does in mid-run. A solved network is solved again at once.
struct Edit {
  enum class Kind { move_center, set_width, add_point, remove_point };
  Kind kind = Kind::move_center;
  Index index = 0;  ///< Of the unit, or of the row.
  Vector input;
  Vector target;
  double width = 0;
};

struct State {
  std::shared_ptr<const Dataset> data;
  Placement placement;
  Network network{};                            ///< Without a layer until the first width is known.
  std::shared_ptr<const Vector> rule_widths{};  ///< Before the width factor.
  Index sized = 0;                              ///< How many units have been given their width.
  std::shared_ptr<const Decomposition> table{};
  std::shared_ptr<const Cholesky> normal{};  ///< Of the regularized normal equations.

  Phase next = Phase::centers;
  Status outcome = Status::finished;
  Step count = 0;  ///< The steps done in the phase `next`.

  // The last event.
  Phase last = Phase::centers;
  Step round = 0;
  Index row = 0;  ///< Among the training rows.
  std::shared_ptr<const Edit> edit{};
  Network before{};
  Gradient gradient{};

  // Gradient descent.
  Random random;
  std::shared_ptr<const std::vector<Index>> order{};
  double first_error = 0;

  // A step that is half done.
  Fitting fitting{};
  Matching matching{};
  Gradient partial{};
  Index partial_rows = 0;
};

/// Training a radial basis function network: place the centers, size the widths, fit the weights.
class Rbf {
 public:
  using State = rbf::State;
  using Edit = rbf::Edit;

  explicit Rbf(const Ingredients& ingredients);

  static List describe() { return parameters().describe(); }
  static std::vector<Generator> generators();
  [[nodiscard]] Object params() const;
  [[nodiscard]] Object data_settings() const { return data_settings_; }
  [[nodiscard]] Object bounds() const;

  [[nodiscard]] State start() const;
  bool step(State& state, Budget& budget) const;
  [[nodiscard]] Edit read_edit(const Field& field) const;
  void apply(State& state, const Edit& edit) const;

  [[nodiscard]] static Status status(const State& state) {
    return state.next == Phase::ended ? state.outcome : Status::running;
  }
  [[nodiscard]] Position position(const State& state) const;
  [[nodiscard]] static double bytes(const State& state);
  [[nodiscard]] static std::vector<std::string> trace_names() {
    return {"training", "heldOut", "placement"};
  }
  [[nodiscard]] std::vector<double> measure(const State& state, Budget& budget) const;

  [[nodiscard]] Object frame(const State& state) const;
  [[nodiscard]] Object model(const State& state) const;
  [[nodiscard]] static Value predict(const State& state, const Field& rows);
  [[nodiscard]] Value view(const State& state, const Field& request) const;

 private:
  void enter(State& state, Phase phase) const;
  bool place_centers(State& state, Budget& budget) const;
  void follow_rows(State& state) const;
  bool find_widths(State& state, Budget& budget) const;
  bool size_widths(State& state, Budget& budget) const;
  bool solve(State& state, Budget& budget) const;
  bool regularize(State& state, Budget& budget) const;
  bool decompose_table(State& state, Budget& budget) const;
  bool descend_by_epoch(State& state, Budget& budget) const;
  void descend_by_sample(State& state, Budget& budget) const;
  void take_gradient_step(State& state, Gradient gradient, double rows) const;
  [[nodiscard]] Network network_from_sample(const State& state, Index rows, Budget& budget) const;
  [[nodiscard]] Network network_if_stopped(const State& state, Budget& budget) const;

  [[nodiscard]] double width_factor() const { return params_.given_width().value_or(1); }
  [[nodiscard]] std::shared_ptr<const Layer> layer_of(const State& state,
                                                      const Vector& widths) const;
  [[nodiscard]] Object event(const State& state) const;
  [[nodiscard]] Object width_event(const State& state) const;
  [[nodiscard]] Object weight_event(const State& state) const;
  [[nodiscard]] std::vector<std::string> notices(const State& state) const;
  [[nodiscard]] Vector widths(const State& state) const;

  Params params_;
  std::uint32_t seed_;
  std::shared_ptr<const Dataset> data_;
  Matrix initial_centers_;
  Object data_settings_;
  bool split_is_given_;
  Value truth_;
  /// For drawing data with more than two columns.
  std::optional<Projection> projection_;
};

/// Tables of at most this many rows and units are worked through row by row.
inline constexpr Index by_hand_size = 12;

/// In scaled units.
inline const Matrix& centers_of(const State& state) {
  return state.network.layer ? state.network.layer->centers() : state.placement.centers();
}

}  // namespace trefoil::rbf
