cmake_minimum_required(VERSION 3.22)
project(Trefoil VERSION 0.1.0 LANGUAGES CXX)

option(TREFOIL_TESTS "Build the Catch2 tests" ${PROJECT_IS_TOP_LEVEL})
option(TREFOIL_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

find_package(Eigen3 REQUIRED NO_MODULE)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.cpp)
add_library(trefoil STATIC ${core_sources})
add_library(Trefoil::trefoil ALIAS trefoil)
target_compile_features(trefoil PUBLIC cxx_std_20)
target_include_directories(trefoil PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core>)
target_link_libraries(trefoil PUBLIC Eigen3::Eigen)
# A fused multiply-add rounds differently, and a link must show the same numbers everywhere.
target_compile_options(trefoil PUBLIC -ffp-contract=off PRIVATE -Wall -Wextra)

if(TREFOIL_SANITIZE)
  target_compile_options(trefoil PUBLIC -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_link_options(trefoil PUBLIC -fsanitize=address,undefined)
endif()

if(EMSCRIPTEN)
  add_subdirectory(wasm)
elseif(TREFOIL_TESTS)
  enable_testing()
  add_subdirectory(tests/core)
endif()
