#pragma once

#include "rbf/dataset.hpp"
#include "rbf/params.hpp"

namespace trefoil::rbf {

/// Fills in every setting that is left to the network. The number of centers, the width and the
/// ridge are those with the least leave-one-out error on a sample of the training rows; the
/// held-out rows have no say. `initial` is the initial centers in scaled units, or empty.
Params choose_settings(Params params, const Training& data, const Matrix& initial,
                       std::uint32_t seed);

}  // namespace trefoil::rbf
