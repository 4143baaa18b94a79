#pragma once

#include "som/dataset.hpp"

namespace trefoil::som {

/// Fills in every setting that was left to be chosen from the data, and checks the map's size.
Params choose_automatic(Params params, const Dataset& data, std::uint32_t seed);

}  // namespace trefoil::som
