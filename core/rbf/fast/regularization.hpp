#pragma once

#include "fast/cholesky.hpp"
#include "rbf/fast/layer.hpp"

/// A ridge adds 1/2 ridge w^T R w to the error of each output's weights w, which then solve the
/// normal equations (Phi^T Phi + ridge R) w = Phi^T t. The bias is never penalized.
namespace trefoil::rbf {

/// R = I: the penalty is |w|^2.
Matrix size_penalty(const Layer& layer);

/// Poggio and Girosi's regularization network. Among the units R = K, where K(j, k) is unit j's
/// activation at center k. w^T K w measures the roughness of the sum of bumps, not of its terms.
/// `gaps` holds the squared distances between the centers.
Matrix smoothness_penalty(const Layer& layer, Matrix gaps);

struct Regularized {
  Cholesky normal;  ///< Of Phi^T Phi + ridge R.
  Matrix weights;
};

/// Solves with the smoothness penalty. `sums` is [Phi^T Phi | Phi^T T], on and above the diagonal.
Regularized solve_regularized(const Layer& layer, const Matrix& sums, double ridge);

}  // namespace trefoil::rbf
