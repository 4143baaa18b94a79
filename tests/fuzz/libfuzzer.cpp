// The long run, guided by coverage: `./run fuzz`.
#include "recipe_fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  trefoil::test::fuzz::try_recipe({bytes, size});
  return 0;
}
