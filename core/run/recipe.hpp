#pragma once

#include <vector>

#include "base/process.hpp"
#include "data/generator.hpp"

namespace trefoil {

inline constexpr int format_version = 1;

/// All that decides a run: `{version, network, seed, data, params, edits, auto}`.
struct Recipe {
  RunInput given;
  /// `{step, kind, ...}`, in order of step.
  std::vector<Input> edits;
  /// Parameters whose values were chosen automatically, and should be again after a change.
  std::vector<std::string> chosen;
  /// Every option of the generator, where the data names one.
  Value generator_options;
};

/// Checks the format version and the top-level keys.
void check_format(const Input& recipe);

/// Reads the parts that all networks share, and runs the generator that the data names, if any.
Recipe read_recipe(const Input& recipe, const std::vector<Generator>& generators);

/// `{seed, params, auto, generator, data}`: what a recipe must say to repeat this run whatever the
/// defaults become. `specs` describes the parameters, and `params` holds their values in the run.
Object complete_settings(const Recipe& recipe, const List& specs, const Object& params);

}  // namespace trefoil
