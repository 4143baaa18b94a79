# Eigen has no wasm vector code of its own; -msse4.2 lets its SSE code compile to wasm SIMD.
target_compile_options(trefoil PUBLIC -msimd128 -msse4.2 -fwasm-exceptions)

add_executable(engine bindings.cpp convert.cpp)
target_link_libraries(engine PRIVATE trefoil embind)
target_link_options(engine PRIVATE
  -fwasm-exceptions
  -Wno-version-check
  -sMODULARIZE -sEXPORT_NAME=createEngine -sENVIRONMENT=web,worker -sFILESYSTEM=0
  -sINCOMING_MODULE_JS_API=instantiateWasm
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
  # Eigen puts temporaries of up to 128 KiB on the stack.
  -sSTACK_SIZE=2MB
  # No generated JavaScript, which a strict content security policy forbids.
  -sDYNAMIC_EXECUTION=0)
