#pragma once

#include <optional>

#include "base/types.hpp"

namespace trefoil::rbf {

/// Some tables are no sample to generalize from, but a list to learn by heart: a truth table, or
/// one in which most rows are the only one of their class. There no row can tell of another, so
/// validation says nothing. Gives the number of different rows of such a table, if a network can
/// have a center on each. `x` holds at least the rows of `t`.
std::optional<Index> lookup_rows(const Matrix& x, const Matrix& t, bool classes);

}  // namespace trefoil::rbf
