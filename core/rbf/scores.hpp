#pragma once

#include <functional>

#include "rbf/dataset.hpp"

namespace trefoil::rbf {

/// How well outputs match targets.
struct Score {
  Index rows = 0;
  double rmse = blank;
  double normalized_rmse =
      blank;          ///< Over the targets' standard deviation: 1 is no better than their mean.
  Vector rmses;       ///< Of each target alone.
  Vector deviations;  ///< Of each target.
  double accuracy = blank;  ///< For classes: the share whose largest output is the right one.
  Matrix confusion;         ///< For classes: counts, by true class and then by answer.

  /// The share of wrong classes, or else the RMSE.
  [[nodiscard]] double error() const { return confusion.size() > 0 ? 1 - accuracy : rmse; }
  /// The mean of each target's RMSE over its own deviation, in which all targets count alike.
  [[nodiscard]] double mean_normalized_rmse() const;
  [[nodiscard]] Value describe() const;
};

Score score(const Matrix& outputs, const Matrix& targets, bool classes);

/// Anything that answers scaled rows.
using Predictor = std::function<Matrix(const Matrix& x)>;

/// Scores at most `most` evenly spaced rows of that role.
Score score(const Dataset& data, Role role, Index most, const Predictor& predict);

/// What simpler methods score on the held-out rows, or without any on the training rows: `linear`
/// regression, the `nearest` training row's target, and for a series `persistence`.
Object baselines(const Dataset& data);

/// Linear regression on the training rows.
Predictor linear_baseline(const Dataset& data);

}  // namespace trefoil::rbf
