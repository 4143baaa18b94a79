#pragma once

#include "base/random.hpp"
#include "data/projection.hpp"
#include "som/lattice.hpp"

/// The weights that a map starts from, a row for each unit. The rows of data are centered.
namespace trefoil::som {

/// Small random values: within a tenth of `spread` of the data's mean. A constant column starts
/// at its value, since noise there would decay into subnormal numbers and stay.
FloatMatrix random_start(const FloatMatrix& rows, Index units, double spread, Random& random);

/// Rows of the data, all different while they last. A blank becomes its column's mean.
FloatMatrix sampled_start(const FloatMatrix& rows, Index units, Random& random);

/// A flat, even sheet in the plane where the data varies most, with its long side along the first
/// axis. A ring starts as an ellipse in that plane; a torus uses two more axes, if they are given.
FloatMatrix pca_start(const Lattice& lattice, const Projection& components);

}  // namespace trefoil::som
