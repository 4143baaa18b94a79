#include "rbf/demos/control.hpp"

#include <algorithm>
#include <cmath>

#include "rbf/scores.hpp"

namespace trefoil::rbf {
namespace {

/// Four set points, then a wave.
Vector control_target() {
  constexpr std::array levels{0.3, 1.4, -0.4, -1.2};
  Vector target(160);
  for (Index k = 0; k < target.size(); ++k) {
    target(k) = k < 80 ? levels.at(k / 20) : 1.4 * std::sin(static_cast<double>(k - 80) / 6.4);
  }
  return target;
}

Steered steer(const Dataset& data, const Vector& target, const Predictor& inverse) {
  Vector outputs(target.size());
  Matrix situation(1, 2);
  double y = 0;
  for (Index k = 0; k < target.size(); ++k) {
    situation << y, target(k);
    outputs(k) = y =
        plant(y, std::clamp(inverse(data.scaler().scale_and_fill(situation))(0, 0), -1.0, 1.0));
  }
  return {outputs, score(outputs, target, false).rmse};
}

}  // namespace

Control control(const Dataset& data, const Network& network, const Input& request) {
  request.expect_size(data.inputs.cols(), 2, "inputs: the plant's output, and the next one");
  const Vector target = control_target();
  const auto learned = [&](const Matrix& x) { return network.outputs(x); };
  return {target, steer(data, target, linear_baseline(data)),
          network.trained() ? steer(data, target, learned) : Nullable<Steered>()};
}

}  // namespace trefoil::rbf
