#include "som/demos/arm.hpp"

#include <algorithm>
#include <cmath>

namespace trefoil::som {

Pair Pose::elbow() const {
  return {upper_arm * std::cos(angles[0]), upper_arm * std::sin(angles[0])};
}

Pair Pose::hand() const {
  const double heading = angles[0] + angles[1];
  return {elbow()[0] + forearm * std::cos(heading), elbow()[1] + forearm * std::sin(heading)};
}

Pose reach(const Matrix& weights, const Lattice& lattice, Index winner, const Pair& target) {
  // sums[i][j] adds up d_i d_j, where d is a neighbor's row less the winner's.
  std::array<Pair, 4> sums{};
  for (Index unit = 0; unit < lattice.size(); ++unit) {
    if (!lattice.adjacent(winner, unit)) continue;
    const auto d = [&](Index j) { return weights(unit, j) - weights(winner, j); };
    for (Index i = 0; i < 4; ++i) sums[i] = {sums[i][0] + d(i) * d(0), sums[i][1] + d(i) * d(1)};
  }
  Pose pose{{weights(winner, 2), weights(winner, 3)}};
  const double determinant = sums[0][0] * sums[1][1] - sums[0][1] * sums[1][0];
  if (determinant <= 1e-6 * sums[0][0] * sums[1][1]) return pose;

  const Pair gap{target[0] - weights(winner, 0), target[1] - weights(winner, 1)};
  const Pair solved{(sums[1][1] * gap[0] - sums[0][1] * gap[1]) / determinant,
                    (sums[0][0] * gap[1] - sums[1][0] * gap[0]) / determinant};
  for (const Index joint : {0, 1}) {
    // A straight-line correction holds only nearby.
    const double turn = sums[2 + joint][0] * solved[0] + sums[2 + joint][1] * solved[1];
    pose.angles[joint] += std::clamp(turn, -0.5, 0.5);
  }
  return pose;
}

}  // namespace trefoil::som
