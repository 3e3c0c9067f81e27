# Proteins with an element type and a length a node. For fgw the length is not scaled, so the folds
# share its matrix.
data: {name: PROTEINS}
features: [labels]
methods:
  best:
    tune:
      - {use: fgw, features: [attributes, {use: wl-labels, iterations: 2}], alpha: 0, q: 1}
      - {use: shortest-path, normalize: {tune: [true, false]}}
      - {use: ss-frame, features: [attributes, standardize, labels]}
tasks:
  - {use: classify, folds: 10, inner_folds: 3, classifier: svm, c: [0.1, 1, 10]}
