#pragma once

#include "base/input.hpp"
#include "base/record.hpp"

namespace trefoil::rbf {

/// Whether some w has z . w > 0 for every row z, which is a point times its class's sign.
bool separable(const Matrix& signed_points);

/// Cover's count: the share of the labellings of `points` points in general position that a plane
/// with `weights` weights can split, 2^(1 - N) sum_{k < weights} C(N - 1, k).
double cover_share(Index points, Index weights);

struct Separability {
  Vector shares;
  Vector theory;
  TREFOIL_RECORD(Separability, shares, theory)
};

/// For 1, 2, ... Gaussian units on the rows of `x`, and a bias: the share of `{trials}` random
/// labellings that a plane in the hidden space splits, beside Cover's count.
Separability separability(const Matrix& x, const Input& request, std::uint32_t seed);

}  // namespace trefoil::rbf
