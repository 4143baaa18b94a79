#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/point_set.hpp"
#include "data/rivals.hpp"
#include "rbf/dataset.hpp"
#include "rbf/greedy.hpp"
#include "rbf/mixture.hpp"
#include "rbf/params.hpp"
#include "som/batch.hpp"

namespace trefoil::rbf {

/// Finds each row's nearest center, in slices.
class Matching {
 public:
  /// The winners once every row has one; null when the budget is exhausted sooner. Those of an
  /// earlier round, if there was one, save time.
  std::shared_ptr<const std::vector<Nearest>> advance(const Matrix& centers,
                                                      const FloatMatrix& rows, Budget& budget,
                                                      std::span<const Nearest> before = {});

 private:
  std::vector<Nearest> winners_;
  Rivals rivals_;
};

/// The most nearly square lattice with exactly `units` units; a chain for data with one column.
som::Lattice lattice_for(Index units, Index dimensions);

/// The centers on their way to their places, by any of the methods. Cheap to copy.
class Placement {
 public:
  /// `initial` is in scaled units, and may be empty.
  Placement(const Training& data, const Params& params, const Matrix& initial, std::uint32_t seed);

  /// One event: an assignment, a move, a round of EM, an epoch of the map, or a greedy pick.
  bool step(const Training& data, const Params& params, Budget& budget);
  void finish(const Training& data, const Params& params);
  /// Puts one center somewhere else. The method goes on from there.
  void move(Index unit, const Vector& to);
  /// After a change of the rows.
  void forget_rows() {
    earlier_winners_.reset();
    winners_.reset();
    assigned_ = false;
  }

  /// What the width rule gives before the width factor; nothing when the budget is exhausted first.
  std::optional<Vector> widths(const Training& data, WidthRule rule, Budget& budget);

  [[nodiscard]] bool done() const { return done_; }
  [[nodiscard]] Index round() const { return round_; }
  [[nodiscard]] const Matrix& centers() const { return *centers_; }
  /// Where the centers were before the last move.
  [[nodiscard]] const Matrix& previous() const { return *previous_; }
  /// For each training row, in k-means; else null.
  [[nodiscard]] const std::vector<Nearest>* winners() const { return winners_.get(); }
  [[nodiscard]] const Mixture* mixture() const { return mixture_.get(); }
  /// The width of the greedy method's candidates.
  [[nodiscard]] double trial_width() const { return trial_width_; }
  /// What the method lowers: mean squared distance, -log likelihood, or the share of error left.
  [[nodiscard]] double objective() const { return objective_; }
  /// The last event's `kind` and numbers.
  [[nodiscard]] const Object& event() const { return event_; }

 private:
  void start_mixture(const Training& data);
  void start_greedy(const Training& data, const Params& params, std::uint32_t seed);
  void set_centers(Matrix centers);
  bool assign(const Training& data, Budget& budget);
  void move_to_means(const Training& data, const Params& params, Budget& budget);
  bool improve_mixture(const Training& data, const Params& params, Budget& budget);
  bool train_map(const Training& data, const Params& params, Budget& budget);
  void pick_greedily(const Params& params, Budget& budget);

  std::shared_ptr<const Matrix> centers_;
  std::shared_ptr<const Matrix> previous_;
  Index round_ = 0;
  bool done_ = false;
  double objective_ = blank;
  Object event_{{"kind", "start"}};

  std::shared_ptr<const std::vector<Nearest>> winners_;
  /// From before a center was moved by hand, only to say how many rows change.
  std::shared_ptr<const std::vector<Nearest>> earlier_winners_;
  bool assigned_ = false;
  Matching matching_;
  std::shared_ptr<const Mixture> mixture_;
  MixtureRound mixture_round_;
  std::optional<som::BatchEpoch> epoch_;
  std::shared_ptr<const Matrix> candidates_;
  std::shared_ptr<const GreedySelection> selection_;
  double trial_width_ = 1;
};

}  // namespace trefoil::rbf
