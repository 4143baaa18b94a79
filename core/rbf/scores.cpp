#include "rbf/scores.hpp"

#include <cmath>

#include "base/random.hpp"
#include "fast/point_set.hpp"
#include "rbf/fast/least_squares.hpp"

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
std::optional<Score> persistence(const Dataset& data, const Series& series, Role role) {
  std::vector<Index> rows = data.rows_with(role);
  std::erase_if(rows, [&](Index i) { return std::isnan(series.latest(i)); });
  if (rows.empty()) return {};
  return score(take_rows(series.latest, rows), take_rows(data.targets, rows), false);
}

std::optional<Score> score_role(const Dataset& data, Role role, Index most,
                                const Predictor& predict) {
  const std::vector<Index> rows = even_sample(data.rows_with(role), most);
  if (rows.empty()) return {};
  return score(predict(data.scaled(rows)), take_rows(data.targets, rows), !data.classes.empty());
}

}  // namespace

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
  const Vector deviations = (targets.rowwise() - mean).colwise().norm() / root_rows;
  const auto varies = deviations.array() > 0;
  result.mean_normalized_rmse =
      varies.select(result.rmses.array() / deviations.array(), 0.0).sum() /
      static_cast<double>(varies.count());
  if (!classes) return result;
  Matrix& confusion = result.confusion.emplace(Matrix::Zero(targets.cols(), targets.cols()));
  for (Index i = 0; i < result.rows; ++i)
    ++confusion(largest_in_row(targets, i), largest_in_row(outputs, i));
  result.accuracy = confusion.trace() / static_cast<double>(result.rows);
  return result;
}

Scores scores(const Dataset& data, Index most, const Predictor& predict) {
  return {score_role(data, Role::training, most, predict).value_or(Score()),
          score_role(data, Role::held_out, most, predict)};
}

Predictor linear_baseline(const Dataset& data) {
  const Training& training = data.training();
  const Matrix targets = take_rows(data.targets, data.rows_with(Role::training));
  return [weights = fit_linear(training.x, targets)](const Matrix& x) {
    return linear_outputs(weights, x);
  };
}

Baselines baselines(const Dataset& data) {
  const Training& training = data.training();
  const Index held = std::ssize(data.rows_with(Role::held_out));
  const Role role = held > 0 ? Role::held_out : Role::training;
  const auto cells = static_cast<double>(training.x.size());
  const auto columns = static_cast<double>(training.x.cols());
  const Index all = data.inputs.rows();
  Baselines scores;
  if ((cells + 20 * columns * columns) * columns < affordable) {
    scores.linear = score_role(data, role, all, linear_baseline(data));
  }
  if (data.series) {
    scores.persistence = persistence(data, *data.series, role);
  } else if (held > 0 && cells * static_cast<double>(held) < affordable) {
    const auto nearest = [&](const Matrix& x) { return nearest_targets(training, x); };
    scores.nearest = score_role(data, role, all, nearest);
  }
  return scores;
}

}  // namespace trefoil::rbf
