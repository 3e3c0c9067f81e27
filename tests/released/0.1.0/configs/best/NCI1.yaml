# 4,110 molecules with atom types: too many pairs for FGW in a few minutes.
data: {name: NCI1}
features: [labels]
methods:
  best: {use: wl, iterations: {tune: [5, 8]}}
tasks:
  - {use: classify, folds: 10, inner_folds: 3, c: [1, 3, 10]}
