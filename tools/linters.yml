channels: [conda-forge]
dependencies:
  - actionlint=1
  - shellcheck=0
