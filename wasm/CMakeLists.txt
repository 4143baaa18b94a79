# `engine` holds every network, and is the library's module. The page downloads a smaller one for each
# network, such as `engine-som`. All of them run under engine.js.
option(TREFOIL_QUICK "Build only `engine`, and spend no time on making it small" $ENV{TREFOIL_QUICK})

# Eigen has no wasm vector code of its own; -msse4.2 lets its SSE code compile to wasm SIMD.
add_compile_options(-msimd128 -msse4.2 -fwasm-exceptions -ffp-contract=off -Wall -Wextra)
add_compile_options(-fno-rtti -fno-threadsafe-statics -fno-c++-static-destructors)
add_compile_definitions(EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
set(CMAKE_CXX_STANDARD 20)
include_directories(../core)
link_libraries(Eigen3::Eigen embind)
add_link_options(
  -fwasm-exceptions -fno-rtti
  -Wno-version-check
  -sMODULARIZE -sEXPORT_NAME=createEngine -sENVIRONMENT=web,worker -sFILESYSTEM=0
  -sINCOMING_MODULE_JS_API=instantiateWasm
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
  -sMALLOC=emmalloc
  # Eigen puts temporaries of up to 128 KiB on the stack.
  -sSTACK_SIZE=2MB
  # No generated JavaScript, which a strict content security policy forbids.
  -sDYNAMIC_EXECUTION=0
  # Imports and exports keep their names, so that they are the same in every module.
  -lexports.js)

set(small "")
if(NOT TREFOIL_QUICK)
  set(small -Oz)
  add_compile_options(-flto)
  add_link_options(-flto -Oz)
endif()

# Vector kernels are compiled for speed, the code that calls them at every step for both speed and
# size, and all the rest for size.
set(catalog ${PROJECT_SOURCE_DIR}/core/run/catalog.cpp)
set(small_sources ${core_sources})
list(REMOVE_ITEM small_sources ${catalog})
function(add_sources name files)
  set(sources ${small_sources})
  list(FILTER sources INCLUDE REGEX "/(${files})\\.cpp$")
  list(REMOVE_ITEM small_sources ${sources})
  set(small_sources ${small_sources} PARENT_SCOPE)
  add_library(${name} OBJECT ${sources})
  target_compile_options(${name} PRIVATE ${ARGN})
endfunction()

# Browsers unroll long loops themselves, and run out of registers in those that are unrolled here.
add_sources(fast "point_set|sketch|rounded|shortlist|candidates|vectors|neighborhood|batch|map|kernels|overlap_memories|patterns|tour_network|cholesky"
            "SHELL:-mllvm -unroll-runtime=false")
add_sources(medium "balls|rough_axes|scaler|kmeans|rivals|least_squares|regularization|validation|search|eigenvalues|layer|householder|surface|gradient|mixture|greedy|outline|network|recall|weight_memories|modern|storage"
            -Os)
add_library(small OBJECT ${small_sources} bindings.cpp convert.cpp)
target_compile_options(small PRIVATE ${small})

# Where several have a copy of an inline function the linker keeps the first, so `fast` comes first.
function(add_module name only)
  add_library(${name}-catalog OBJECT ${catalog})
  target_compile_definitions(${name}-catalog PRIVATE TREFOIL_ONLY="${only}")
  target_compile_options(${name}-catalog PRIVATE ${small})
  add_executable(${name})
  target_link_libraries(${name} PRIVATE fast medium small ${name}-catalog)
endfunction()

add_module(engine "")
if(NOT TREFOIL_QUICK)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${catalog})
  file(READ ${catalog} listing)
  string(REGEX MATCHALL "network<[A-Za-z:]+>\\(\"[a-z-]+" entries "${listing}")
  foreach(entry IN LISTS entries)
    string(REGEX REPLACE ".*\"" "" network ${entry})
    add_module(engine-${network} ${network})
  endforeach()
endif()
