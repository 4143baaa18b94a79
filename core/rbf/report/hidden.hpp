#pragma once

#include "rbf/dataset.hpp"

namespace trefoil::rbf {

/// Rows as the output layer sees them.
struct HiddenSpace {
  /// Two units are the axes themselves. With more, the first axis is the direction of the weights
  /// where there is one boundary, and the others are principal axes.
  OneOf<"units", "weights", "principal"> axes;
  Matrix points;
  Nullable<Vector> line;  ///< The boundary a x + b y + c = 0.
  TREFOIL_RECORD(HiddenSpace, axes, points, line)
};

HiddenSpace hidden_space(const Dataset& data, const Network& network, const Matrix& x);

}  // namespace trefoil::rbf
