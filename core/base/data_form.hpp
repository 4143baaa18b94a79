#pragma once

#include "base/input.hpp"

namespace trefoil {

/// One way to give a network its data: the keys that `data` may then have.
struct DataForm {
  struct Key {
    const char* name;
    /// One or more of matrix, vector, number, text, names and labels, separated by "|".
    const char* kinds;
    const char* help;
    bool required = false;
  };
  std::vector<Key> keys;

  /// Refuses any other key.
  void check(const Input& data) const {
    std::vector<std::string_view> names(keys.size());
    for (std::size_t k = 0; k < keys.size(); ++k) names[k] = keys[k].name;
    data.allow_only(names);
  }
};

}  // namespace trefoil
