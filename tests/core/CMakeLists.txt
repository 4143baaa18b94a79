find_package(Catch2 3 REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(core_tests ${test_sources}
  ../fuzz/recipe_fuzz.cpp ../fuzz/specimens.cpp ../fuzz/short_test.cpp)
target_include_directories(core_tests PRIVATE .)
target_link_libraries(core_tests PRIVATE trefoil Catch2::Catch2WithMain)
# The tests only call the core, so optimizing them would cost more time than it saves.
target_compile_options(core_tests PRIVATE -O0 -Wall -Wextra)

include(Catch)
catch_discover_tests(core_tests DISCOVERY_MODE PRE_TEST)
