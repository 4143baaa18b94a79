#pragma once

#include <functional>

#include "rbf/dataset.hpp"

namespace trefoil::rbf {

/// How well outputs match targets.
struct Score {
  Index rows = 0;  ///< How many were scored: all, unless the table is very long.
  double rmse = blank;
  double normalized_rmse = blank;  ///< Over the targets' deviation: 1 is no better than their mean.
  Vector rmses;                    ///< Of each target alone.
  double mean_normalized_rmse = blank;  ///< The mean of those over each target's own deviation.
  Nullable<double> accuracy;   ///< For classes: the share whose largest output is the right one.
  Nullable<Matrix> confusion;  ///< For classes: counts, by true class and then by answer.
  TREFOIL_RECORD(Score, rows, rmse, normalized_rmse, rmses, mean_normalized_rmse, accuracy,
                 confusion)

  /// The share of wrong classes, or else the RMSE.
  [[nodiscard]] double error() const { return accuracy ? 1 - *accuracy : rmse; }
};

Score score(const Matrix& outputs, const Matrix& targets, bool classes);

/// Anything that answers scaled rows.
using Predictor = std::function<Matrix(const Matrix& x)>;

struct Scores {
  Score training;
  Nullable<Score> held_out;
  TREFOIL_RECORD(Scores, training, held_out)
};

/// Scores at most `most` evenly spaced rows of each role.
Scores scores(const Dataset& data, Index most, const Predictor& predict);

/// What simpler methods score on the held-out rows, or without any on the training rows.
struct Baselines {
  std::optional<Score> linear;       ///< Linear regression.
  std::optional<Score> nearest;      ///< The nearest training row's target.
  std::optional<Score> persistence;  ///< For a series: its latest value.
  TREFOIL_RECORD(Baselines, linear, nearest, persistence)
};

Baselines baselines(const Dataset& data);

/// Linear regression on the training rows.
Predictor linear_baseline(const Dataset& data);

}  // namespace trefoil::rbf
