#include "rbf/scores.hpp"

#include <cmath>

#include "base/point_set.hpp"
#include "rbf/least_squares.hpp"

namespace trefoil::rbf {
namespace {

/// A baseline that would take more multiply-adds than this is left out.
constexpr double affordable = 4e9;

Matrix nearest_targets(const Training& training, const Matrix& x) {
  std::vector<Nearest> winners(x.rows());
  PointSet(training.points.topRows(training.t.rows())).nearest(x.cast<float>(), 0, winners);
  Matrix targets(x.rows(), training.t.cols());
  for (Index i = 0; i < x.rows(); ++i) targets.row(i) = training.t.row(winners[i].index);
  return targets;
}

/// "The next value will be like the last one", where there is a last one.
Score persistence(const Dataset& data, const Series& series, Role role) {
  std::vector<Index> rows = data.rows_with(role);
  std::erase_if(rows, [&](Index i) { return std::isnan(series.latest(i)); });
  return score(take(series.latest, rows), take(data.targets, rows), false);
}

}  // namespace

double Score::mean_normalized_rmse() const {
  const auto varies = deviations.array() > 0;
  return varies.select(rmses.array() / deviations.array(), 0.0).sum() /
         static_cast<double>(varies.count());
}

Value Score::describe() const {
  if (rows == 0) return {};
  const bool classes = confusion.size() > 0;
  return Object{{"rows", rows},
                {"rmse", rmse},
                {"normalizedRmse", normalized_rmse},
                {"rmses", rmses},
                {"meanNormalizedRmse", mean_normalized_rmse()},
                {"accuracy", classes ? Value(accuracy) : Value()},
                {"confusion", classes ? Value(confusion) : Value()}};
}

Score score(const Matrix& outputs, const Matrix& targets, bool classes) {
  Score result;
  result.rows = targets.rows();
  if (result.rows == 0) return result;
  const double squares = (outputs - targets).squaredNorm();
  const Eigen::RowVectorXd mean = targets.colwise().mean();
  const double spread = (targets.rowwise() - mean).squaredNorm();
  result.rmse = std::sqrt(squares / static_cast<double>(targets.size()));
  if (spread > 0) result.normalized_rmse = std::sqrt(squares / spread);
  const double root_rows = std::sqrt(static_cast<double>(result.rows));
  result.rmses = (outputs - targets).colwise().norm() / root_rows;
  result.deviations = (targets.rowwise() - mean).colwise().norm() / root_rows;
  if (!classes) return result;
  result.confusion = Matrix::Zero(targets.cols(), targets.cols());
  for (Index i = 0; i < result.rows; ++i)
    ++result.confusion(largest_in_row(targets, i), largest_in_row(outputs, i));
  result.accuracy = result.confusion.trace() / static_cast<double>(result.rows);
  return result;
}

Score score(const Dataset& data, Role role, Index most, const Predictor& predict) {
  const std::vector<Index> rows = thinned(data.rows_with(role), most);
  if (rows.empty()) return {};
  return score(predict(data.scale(take(data.inputs, rows))), take(data.targets, rows),
               !data.classes.empty());
}

Predictor linear_baseline(const Dataset& data) {
  const Training& training = data.training();
  const Matrix targets = take(data.targets, data.rows_with(Role::training));
  return [weights = fit_linear(training.x, targets)](const Matrix& x) {
    return linear_outputs(weights, x);
  };
}

Object baselines(const Dataset& data) {
  const Training& training = data.training();
  const Index held = std::ssize(data.rows_with(Role::held_out));
  const Role role = held > 0 ? Role::held_out : Role::training;
  const auto cells = static_cast<double>(training.x.size());
  const auto columns = static_cast<double>(training.x.cols());
  const Index all = data.inputs.rows();
  Object scores;
  if ((cells + 20 * columns * columns) * columns < affordable) {
    scores.set("linear", score(data, role, all, linear_baseline(data)).describe());
  }
  if (data.series) {
    scores.set("persistence", persistence(data, *data.series, role).describe());
  } else if (held > 0 && cells * static_cast<double>(held) < affordable) {
    const auto nearest = [&](const Matrix& x) { return nearest_targets(training, x); };
    scores.set("nearest", score(data, role, all, nearest).describe());
  }
  return scores;
}

}  // namespace trefoil::rbf
