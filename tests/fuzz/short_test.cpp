// The short run, on seeded bytes, which is part of the core's tests.
#include <catch2/catch_test_macros.hpp>
#include <map>
#include <vector>

#include "base/random.hpp"
#include "recipe_fuzz.hpp"
#include "run/run.hpp"

namespace trefoil::test::fuzz {

TEST_CASE("A random or damaged recipe either plays or is refused", "[fuzz]") {
  Random random(1, Stream::data);
  std::vector<std::uint8_t> bytes(512);
  std::map<std::string, int> played;
  for (int attempt = 0; attempt < 1500; ++attempt) {
    for (auto& byte : bytes) byte = static_cast<std::uint8_t>(random.bits());
    CAPTURE(attempt);
    REQUIRE_NOTHROW(++played[try_recipe(bytes)]);
  }

  // A fuzzer whose recipes were all refused would pass without reaching the networks.
  const Object engine = describe_engine();
  for (const auto& [network, tables] : engine["networks"].get<Object>()) {
    CAPTURE(network);
    CHECK(played[network] > 50);
  }
}

}  // namespace trefoil::test::fuzz
