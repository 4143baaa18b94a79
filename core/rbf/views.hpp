#pragma once

#include <optional>

#include "data/projection.hpp"
#include "rbf/layer.hpp"
#include "rbf/scores.hpp"

namespace trefoil::rbf {

/// Where scaled rows are drawn: in their own units, or with over two columns on the projection.
Matrix on_plane(const Dataset& data, const std::optional<Projection>& projection, const Matrix& x);

/// Every number on one scaled input's way through the network.
Object flow(const Dataset& data, const Network& network, const Matrix& x);

/// Scaled rows as the output layer sees them. Two units are the axes themselves. With more, the
/// first axis is the direction of the weights where there is one boundary, and the others are
/// principal axes. The boundary is the line a x + b y + c = 0.
Value hidden_view(const Dataset& data, const Network& network, const Matrix& x);

/// Blank until the network has weights.
Matrix outputs_or_blanks(const Dataset& data, const Network& network, const Matrix& x);

}  // namespace trefoil::rbf
