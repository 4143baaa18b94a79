#pragma once

#include "base/types.hpp"

namespace trefoil {

/// Perpendicular rows of length 1, near the points' first principal axes; rows of zeros once the
/// points' directions have run out. It looks at a small sample, since a map needs new ones each
/// epoch.
FloatMatrix rough_axes(const FloatMatrix& points, Index count);

}  // namespace trefoil
