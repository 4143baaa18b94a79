channels: [conda-forge]
dependencies:
  - actionlint=1
