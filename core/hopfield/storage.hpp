#pragma once

#include "hopfield/fast/memory.hpp"

namespace trefoil::hopfield {

/// What the patterns stored so far have left behind. Hebb's rule and the dense and modern ones use
/// the patterns as they are, and need no terms.
struct Storage {
  Index count = 0;
  std::vector<OuterProduct> terms;
};

/// Stores the next pattern.
void store_next(Storage& storage, const Patterns& patterns, Rule rule);

}  // namespace trefoil::hopfield
