#pragma once

#include "rbf/dataset.hpp"
#include "rbf/fast/layer.hpp"

namespace trefoil::rbf {

/// A synthetic nonlinear plant: its next output, from its output y and the control u in [-1, 1].
inline double plant(double y, double u) { return y / (1 + y * y) + 0.25 * u + 1.25 * u * u * u; }

struct Steered {
  Vector outputs;
  double rmse;
  TREFOIL_RECORD(Steered, outputs, rmse)
};

struct Control {
  Vector target;
  Steered linear;
  Nullable<Steered> network;
  TREFOIL_RECORD(Control, target, linear, network)
};

/// Steers the plant along a target with an inverse model, (y, wanted next y) -> u: once with the
/// network, and once with linear regression on the same rows.
Control control(const Dataset& data, const Network& network, const Input& request);

}  // namespace trefoil::rbf
