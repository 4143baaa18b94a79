channels: [conda-forge]
dependencies:
  - emscripten=4.0.9
  - eigen=5.0.1
  - catch2=3.16
  - clang-tools=21
  - cmake=4
  - ninja=1
  - nodejs=22
