#pragma once

#include <string>

#include "seeded_random.hpp"

namespace trefoil::test::fuzz {

/// Well-formed inputs of one network, to choose from and then damage. The parameter tables describe
/// only single values, so all that has a shape is here.
struct Specimens {
  List data;
  Object arrays;  ///< Parameters that are vectors or matrices.
  List edits;
  List views;
};

Specimens specimens(const std::string& network, Index rows, Index columns, SeededRandom& random);

}  // namespace trefoil::test::fuzz
