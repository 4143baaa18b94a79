# The native programs that `./run bench` compares with. No test needs them.
channels: [conda-forge]
dependencies:
  - python=3.12
  - numpy=2
  - scikit-learn=1
  - minisom=2
  - r-kohonen=3
  - r-jsonlite=2
