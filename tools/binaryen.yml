# Emscripten's own Binaryen (117) cannot link at -O3, and the two cannot share an environment.
channels: [conda-forge]
dependencies:
  - binaryen=121
