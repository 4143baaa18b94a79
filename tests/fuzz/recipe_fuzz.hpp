#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace trefoil::test::fuzz {

/// Makes a recipe from the bytes, maybe damages it, and uses its run in every way. An Error is a
/// fine answer; any other exception escapes, and the sanitizers watch for the rest. Returns the
/// network's name if the recipe was accepted, else "".
std::string try_recipe(std::span<const std::uint8_t> bytes);

}  // namespace trefoil::test::fuzz
