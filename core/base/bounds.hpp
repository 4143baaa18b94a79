#pragma once

#include <string>
#include <vector>

#include "base/value.hpp"

/// What a run accepts for a setting, where its data or its other settings narrow the parameter
/// table. A process gives these by key from `bounds()`, and the page's controls offer no more.
namespace trefoil::bounds {

/// The setting cannot change, or would change nothing.
inline Object fixed() { return {{"fixed", true}}; }
inline Object at_least(double min) { return {{"min", min}}; }
inline Object at_most(double max) { return {{"max", max}}; }
inline Object multiples_of(double step) { return {{"min", step}, {"step", step}}; }
inline Object without(const std::vector<std::string>& choices) { return {{"without", choices}}; }

}  // namespace trefoil::bounds
