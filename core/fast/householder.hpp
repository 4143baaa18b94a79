#pragma once

#include "base/types.hpp"

namespace trefoil {

/// Takes further rows [Phi | T] into the triangle [R | Q^T T] of a QR decomposition, by Householder
/// reflections. Returns the squared error that they add.
double absorb_rows(Matrix& triangle, const Matrix& rows);

}  // namespace trefoil
