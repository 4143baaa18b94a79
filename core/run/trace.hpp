#pragma once

#include <string>
#include <vector>

#include "base/value.hpp"

namespace trefoil {

/// Curves over a run, such as its error or energy, thinned to a few hundred evenly spaced steps.
class Trace {
 public:
  explicit Trace(std::vector<std::string> names) : names_(std::move(names)) {}

  /// Whether to measure at `step`. Knowing that `planned` steps are coming saves measuring points
  /// that would only be thinned away.
  [[nodiscard]] bool wants(Step step, Step planned) const;
  void add(Step step, std::vector<double> values);

  /// `{steps, curves: {name: values}}`
  [[nodiscard]] Object describe() const;

 private:
  struct Point {
    Step step;
    std::vector<double> values;
  };

  std::vector<std::string> names_;
  std::vector<Point> points_;
  Step stride_ = 1;
};

}  // namespace trefoil
