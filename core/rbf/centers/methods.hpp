#pragma once

#include "fast/nearby_centers.hpp"
#include "rbf/centers/greedy.hpp"
#include "rbf/centers/mixture.hpp"
#include "rbf/dataset.hpp"
#include "rbf/params.hpp"
#include "som/fast/batch.hpp"

/// The methods that place centers step by step. Each `step` is one event, and returns false if the
/// budget is exhausted before its end.
namespace trefoil::rbf {

using Winners = std::shared_ptr<const std::vector<Nearest>>;

/// Finds each row's nearest center, in slices.
class CenterSearch {
 public:
  /// The winners once every row has one; null when the budget is exhausted sooner. Those of an
  /// earlier round, if there was one, save time.
  Winners advance(const Matrix& centers, const FloatMatrix& rows, Budget& budget,
                  std::span<const Nearest> before = {});

 private:
  std::vector<Nearest> winners_;
  NearbyCenters nearby_;
};

/// Where the centers are, and how far their method has come.
struct Centers {
  std::shared_ptr<const Matrix> now;
  std::shared_ptr<const Matrix> previous = now;  ///< Before the last move.
  Index round = 0;
  bool started = false;
  bool done = false;
  /// What the method lowers: mean squared distance, -log likelihood, or the share of error left.
  double objective = blank;

  void move_to(Matrix places) { previous = std::exchange(now, shared(std::move(places))); }
};

/// Lloyd's algorithm: assign each row to its nearest center, move each center to the mean of its
/// rows, and repeat until no row changes.
struct KMeans {
  bool step(Centers& centers, const Training& data, const Settings& settings, Budget& budget);
  bool assign(Centers& centers, const Training& data, Budget& budget);
  void move(Centers& centers, const Training& data, Budget& budget);

  Winners winners;
  Winners before_edit;    ///< From before a center was moved by hand, only to count the changes.
  bool assigned = false;  ///< Whether the last step was an assignment.
  bool first = true;      ///< Whether it was the first.
  Index changed = 0;      ///< The rows to which it gave another center.
  std::vector<Index> repaired;  ///< The centers that the last move found without a row.
  CenterSearch search;
};

/// The means of a mixture of Gaussians, by expectation maximization.
struct MixtureMethod {
  MixtureMethod(const Matrix& means, const Training& data);
  bool step(Centers& centers, const Training& data, const Settings& settings, Budget& budget);

  std::shared_ptr<const Mixture> mixture;
  MixtureRound round;
};

/// The units of a Kohonen map that learns in batch.
struct MapMethod {
  /// The most nearly square lattice with a unit for each center; a chain for data with one column.
  static som::Lattice lattice_for(const Matrix& centers);
  bool step(Centers& centers, const Training& data, const Settings& settings, Budget& budget);

  std::optional<som::BatchEpoch> epoch;
  double radius = 0;  ///< Of the last epoch.
  Vector mass;        ///< Its sum of h, for each unit.
};

/// One row after another, whichever lowers the error most.
struct GreedyMethod {
  /// `width` is that of the candidates, which need one before any center exists.
  GreedyMethod(const Training& sample, const Settings& settings, double width);
  bool step(Centers& centers, const Training& data, const Settings& settings, Budget& budget);

  double trial_width;
  std::shared_ptr<const Matrix> candidates;
  std::shared_ptr<const GreedySelection> selection;
  double left_before = 1;  ///< The share of the error before the last pick.
  double reduction = 0;
};

}  // namespace trefoil::rbf
