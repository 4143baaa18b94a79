#pragma once

#include <optional>

#include "base/parameters.hpp"
#include "data/scaler.hpp"
#include "rbf/layer.hpp"

namespace trefoil::rbf {

enum class CenterMethod { kmeans, mixture, som, random, all, fixed, greedy };
enum class WidthRule { nearest, span, cluster, fixed };
enum class Solver { svd, batch, online, average };

/// A member that is optional may be left to `choose_settings`, which fills in every one.
struct Params {
  CenterMethod center_method;
  std::optional<Index> centers;
  Matrix initial_centers;
  Index rounds;
  Kernel kernel;
  std::optional<WidthRule> width_rule;
  std::optional<double> width_scale;
  std::optional<double> width;
  bool normalized;
  bool bias;
  Solver solver;
  std::optional<double> ridge;
  std::optional<double> rate;
  std::optional<Index> epochs;
  bool adapt;
  std::optional<double> adapt_rate;
  Scaling scaling;
  std::optional<double> test_fraction;
  Index label_limit;
  bool use_unlabelled;

  [[nodiscard]] Index center_count() const { return centers.value_or(1); }
  [[nodiscard]] WidthRule rule() const { return width_rule.value_or(WidthRule::nearest); }
  [[nodiscard]] double lambda() const { return ridge.value_or(0); }
  [[nodiscard]] bool by_gradient() const {
    return solver == Solver::batch || solver == Solver::online;
  }
  /// An average is normalized by its nature, and has no bias.
  [[nodiscard]] Layer::Form form() const {
    const bool averages = solver == Solver::average;
    return {.kernel = kernel, .normalized = normalized || averages, .bias = bias && !averages};
  }
};

const Parameters<Params>& parameters();

/// The `testFraction` row of a parameter table.
Spec test_fraction_spec();

}  // namespace trefoil::rbf
