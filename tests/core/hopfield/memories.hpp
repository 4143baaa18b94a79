#pragma once

#include <vector>

#include "contract.hpp"

namespace trefoil::test::hopfield {

inline Object random_patterns(Index neurons, Index count) {
  return {{"generator", "random"}, {"neurons", neurons}, {"count", count}};
}

/// One setting for each way of storing two-valued patterns.
inline std::vector<Object> discrete_rules() {
  return {{{"rule", "hebb"}},
          {{"rule", "hebb"}, {"cut", 0.3}},
          {{"rule", "storkey"}},
          {{"rule", "pseudoinverse"}},
          {{"rule", "dense"}, {"interaction", "polynomial"}},
          {{"rule", "dense"}, {"interaction", "exponential"}}};
}

inline Vector numbers(std::initializer_list<double> values) {
  return Eigen::Map<const Vector>(values.begin(), std::ssize(values));
}

inline Object model_of(const Object& data, const Object& params = {}, const List& edits = {}) {
  return finished(recipe("hopfield", data, params, edits))->model();
}

inline Value view_of(const Object& data, const Object& params, const Object& request) {
  return finished(recipe("hopfield", data, params))->view(request);
}

/// The worked example: one pattern in four neurons, starting from the state J.
inline Object four_neurons() {
  return {{"patterns", Matrix{{1, 1, 1, -1}}}, {"probe", numbers({-1, -1, 1, -1})}};
}

}  // namespace trefoil::test::hopfield
