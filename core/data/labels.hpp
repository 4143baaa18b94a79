#pragma once

#include <string>
#include <vector>

#include "base/input.hpp"

namespace trefoil {

inline constexpr Index unlabelled = -1;

/// The class of each row.
struct Labels {
  std::vector<std::string> classes;  ///< Sorted, so that the order of the rows does not matter.
  std::vector<Index> of_row;         ///< A position in `classes`, or `unlabelled`.
};

/// Reads one label for each of `rows` rows. A null or empty label leaves its row unlabelled.
Labels read_labels(const Input& input, Index rows);

}  // namespace trefoil
