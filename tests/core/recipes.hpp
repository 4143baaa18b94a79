#pragma once

#include <catch2/catch_test_macros.hpp>
#include <string>

#include "run/run.hpp"

namespace trefoil::test {

inline Object recipe(const char* network, const Object& data, const Object& params = {},
                     const List& edits = {}) {
  return {{"version", 1}, {"network", network}, {"seed", 1},
          {"data", data}, {"params", params},   {"edits", edits}};
}

inline std::unique_ptr<Run> finished(const Object& recipe) {
  auto run = open(recipe);
  run->finish();
  return run;
}

/// "code field" of the Error that `call` throws.
template <class Call>
std::string refusal(Call call) {
  try {
    call();
  } catch (const Error& error) {
    return std::string(error.code()) + " " + error.field();
  }
  return "accepted";
}

inline std::string refusal(const Object& recipe) {
  return refusal([&] { open(recipe); });
}

}  // namespace trefoil::test
