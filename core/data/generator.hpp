#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "base/parameters.hpp"
#include "base/random.hpp"

namespace trefoil {

/// Synthetic data, named in a recipe as `data: {generator: "ring", count: 500}`. It makes the same
/// arrays that a person could have passed in. Keys that are not its options pass through, and
/// replace what it made.
struct Generator {
  struct Made {
    Object options;  ///< With the defaults filled in.
    Object data;
  };

  const char* name;
  List options;
  std::function<Made(const Input& data, Random& random)> make;
};

template <class Options>
Generator generator(const char* name, const Parameters<Options>& table,
                    Object (*make)(const Options&, Random&)) {
  return {name, table.describe(), [table, make](const Input& data, Random& random) {
            const auto keys = table.keys();
            Object given;
            Object others;
            for (const auto& [key, value] : data.object()) {
              if (key == "generator") continue;
              (std::ranges::find(keys, key) != keys.end() ? given : others).set(key, value);
            }
            const Options options = table.read({given, data.path()});
            return Generator::Made{table.write(options), make(options, random).merge(others)};
          }};
}

/// The options of most generators.
struct Sampling {
  Index count;
  double noise;
};

/// The table for Sampling, with the given defaults.
Parameters<Sampling> sampling(Index count, double noise);

}  // namespace trefoil
