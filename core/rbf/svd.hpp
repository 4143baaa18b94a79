#pragma once

#include "base/types.hpp"

namespace trefoil::rbf {

/// A = U diag(s) V^T, with the largest singular value first. U itself is never formed: least
/// squares needs only what it does to the right-hand sides C.
struct Svd {
  Vector s;
  Matrix v;
  Matrix ut_c;
};

/// Golub and Kahan's method, for a square matrix: reflections leave two diagonals, and rotations
/// then wear the upper one away. (Eigen's fast SVD would add 69 kB to the page's first screen.)
Svd singular_value_decomposition(Matrix a, Matrix c);

}  // namespace trefoil::rbf
