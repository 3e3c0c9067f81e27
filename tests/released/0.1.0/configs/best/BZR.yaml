# Molecules with atom types and coordinates. Each fold picks between transport on both and kernels on
# the types. The coordinates share a unit, so they are not scaled, and the folds share each matrix.
data: {name: BZR}
features: [labels]
methods:
  best:
    tune:
      - {use: fgw, features: [attributes, {use: wl-labels, iterations: 2}], alpha: 0, q: 1}
      - {use: wl, iterations: {tune: [2, 3, 5]}}
      - shortest-path
tasks:
  - {use: classify, folds: 10, classifier: svm}
