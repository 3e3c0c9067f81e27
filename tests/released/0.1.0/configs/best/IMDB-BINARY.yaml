# Ego networks without node labels. Each fold picks between transport on degree labels and a kernel.
data: {name: IMDB-BINARY}
methods:
  best:
    tune:
      - {use: fgw, features: [degree, {use: wl-labels, iterations: 1}], alpha: 0, q: 1}
      - {use: wl, features: [degree], iterations: {tune: [0, 1]}}
tasks:
  - {use: classify, folds: 10, inner_folds: 3, classifier: svm, c: [0.1, 1, 10]}
