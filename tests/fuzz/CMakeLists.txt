target_compile_options(trefoil PRIVATE -fsanitize=fuzzer-no-link)

add_executable(recipe_fuzzer libfuzzer.cpp recipe_fuzz.cpp specimens.cpp)
target_link_libraries(recipe_fuzzer PRIVATE trefoil)
target_link_options(recipe_fuzzer PRIVATE -fsanitize=fuzzer)
