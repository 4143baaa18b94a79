#pragma once

#include "rbf/dataset.hpp"
#include "rbf/layer.hpp"

namespace trefoil::rbf {

/// A synthetic nonlinear plant: its next output, from its output y and the control u in [-1, 1].
inline double plant(double y, double u) { return y / (1 + y * y) + 0.25 * u + 1.25 * u * u * u; }

/// Steers the plant along a target with an inverse model, (y, wanted next y) -> u: once with the
/// network, and once with linear regression on the same rows.
Object control_view(const Dataset& data, const Network& network, const Field& request);

}  // namespace trefoil::rbf
