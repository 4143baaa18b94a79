#pragma once

#include "base/types.hpp"

/// Places on the Earth, taken as a sphere. A place is a row of latitude and longitude, in degrees.
namespace trefoil::globe {

/// Along a great circle.
double kilometers(const Matrix& places, Index a, Index b);

/// A map in kilometers east and north of the places' middle, on which every distance and bearing
/// from that middle is true: the azimuthal equidistant projection. It has no seam at the date line.
Matrix map_of(const Matrix& places);

}  // namespace trefoil::globe
