#pragma once

#include <optional>

#include "base/parameters.hpp"
#include "data/scaler.hpp"
#include "rbf/layer.hpp"

namespace trefoil::rbf {

enum class CenterMethod { kmeans, mixture, som, random, all, fixed, greedy };
enum class WidthRule { nearest, span, cluster, fixed };
enum class Solver { svd, batch, online, average, regularization };

/// A member that is optional may be left to `choose_settings`, which fills in every one.
struct Params {
  CenterMethod center_method;
  std::optional<Index> centers;
  Matrix initial_centers;
  std::optional<bool> class_start;
  Index rounds;
  Kernel kernel;
  std::optional<WidthRule> width_rule;
  std::optional<double> width_scale;
  std::optional<double> width;
  bool normalized;
  bool bias;
  std::optional<bool> linear;
  std::optional<bool> persistence;
  std::optional<Solver> solver;
  std::optional<double> ridge;
  std::optional<double> rate;
  std::optional<Index> epochs;
  bool adapt;
  std::optional<double> adapt_rate;
  std::optional<Scaling> scaling;
  std::optional<bool> relevance;
  std::optional<Vector> relevances;
  std::optional<double> test_fraction;
  Index label_limit;
  bool use_unlabelled;

  [[nodiscard]] Index center_count() const { return centers.value_or(1); }
  [[nodiscard]] WidthRule rule() const { return width_rule.value_or(WidthRule::nearest); }
  /// What multiplies the rule's widths: under the fixed rule, the width itself.
  [[nodiscard]] std::optional<double> given_width() const {
    return rule() == WidthRule::fixed ? width : width_scale;
  }
  [[nodiscard]] double lambda() const { return ridge.value_or(0); }
  [[nodiscard]] bool by_gradient() const {
    return solver == Solver::batch || solver == Solver::online;
  }
  /// An average is normalized by its nature, and has neither a bias nor a linear term.
  [[nodiscard]] Layer::Form form(const std::optional<Persistence>& start = {}) const {
    const bool averages = solver == Solver::average;
    return {.kernel = kernel,
            .normalized = normalized || averages,
            .bias = bias && !averages,
            .linear = linear.value_or(false) && !averages,
            .persistence = start};
  }
};

const Parameters<Params>& parameters();

/// The `testFraction` row of a parameter table.
Spec test_fraction_spec();

}  // namespace trefoil::rbf
