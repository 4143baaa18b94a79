#pragma once

#include "rbf/fast/layer.hpp"
#include "rbf/scores.hpp"

namespace trefoil::rbf {

/// A grid over two inputs, in scaled units. Both ends of each range are on it.
struct Area {
  Vector x;
  Vector y;

  /// Reads `{x: [from, to], y: [from, to], width, height}`, to be filled with `planes` outputs.
  Area(const Input& request, const Dataset& data, Index planes);
};

/// `count` evenly spaced values over `range`, a pair in a person's units, as a column.
Matrix read_steps(const Input& range, Index count);

/// A plane for each output, one below the other. A plane has a row for each y.
FloatMatrix surface(const Area& area, Index planes, const Predictor& predict);
FloatMatrix surface(const Area& area, const Network& network);

}  // namespace trefoil::rbf
