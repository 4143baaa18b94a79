# `engine` holds every network, and is the library's module. Each lab of the page downloads a smaller
# one with only its own networks, such as `engine-som`. All of them run under engine.js.
option(TREFOIL_QUICK "Build only `engine`, and spend no time on making it small" $ENV{TREFOIL_QUICK})

# Eigen has no wasm vector code of its own; -msse4.2 lets its SSE code compile to wasm SIMD.
add_compile_options(-msimd128 -msse4.2 -fwasm-exceptions -ffp-contract=off -Wall -Wextra)
set(CMAKE_CXX_STANDARD 20)
include_directories(../core)
link_libraries(Eigen3::Eigen embind)
add_link_options(
  -fwasm-exceptions
  -Wno-version-check
  -sMODULARIZE -sEXPORT_NAME=createEngine -sENVIRONMENT=web,worker -sFILESYSTEM=0
  -sINCOMING_MODULE_JS_API=instantiateWasm
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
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
  add_link_options(-flto)
endif()

# The files with the inner loops are compiled for speed, and all others for size.
set(looping "/(point_set|balls|sketch|rounded|shortlist|scaler|kmeans|rivals|vectors|least_squares|eigenvalues|layer|surface|gradient|mixture|greedy|neighborhood|batch|map|outline|kernels|recall|overlap_memories|weight_memories|modern|storage|tour_network|patterns)\\.cpp$")
set(catalog ${PROJECT_SOURCE_DIR}/core/run/catalog.cpp)
set(fast_sources ${core_sources})
set(small_sources ${core_sources})
list(FILTER fast_sources INCLUDE REGEX ${looping})
list(FILTER small_sources EXCLUDE REGEX "${looping}|/catalog\\.cpp$")
add_library(fast OBJECT ${fast_sources})
add_library(small OBJECT ${small_sources} bindings.cpp convert.cpp)
target_compile_options(small PRIVATE ${small})

# Where both have a copy of an inline function the linker keeps the first, so `fast` comes first.
function(add_module name only)
  add_library(${name}-catalog OBJECT ${catalog})
  target_compile_definitions(${name}-catalog PRIVATE TREFOIL_ONLY="${only}")
  target_compile_options(${name}-catalog PRIVATE ${small})
  add_executable(${name})
  target_link_libraries(${name} PRIVATE fast small ${name}-catalog)
endfunction()

add_module(engine "")
if(NOT TREFOIL_QUICK)
  file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/core ../core/*)
  list(FILTER folders EXCLUDE REGEX "^(base|data|run)$|\\.")
  foreach(folder IN LISTS folders)
    add_module(engine-${folder} ${folder})
  endforeach()
endif()
