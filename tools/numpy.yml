# The tests run the NumPy scripts that the page exports. OpenBLAS is named so that MKL is not fetched.
channels: [conda-forge]
dependencies:
  - python=3.12
  - numpy=2
  - libblas=*=*openblas
