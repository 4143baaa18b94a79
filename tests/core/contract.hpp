#pragma once

#include "recipes.hpp"

namespace trefoil::test {

/// What every process promises, whatever it computes. Give it runs of a few hundred steps at most.
void check_contract(const Object& recipe);

}  // namespace trefoil::test
