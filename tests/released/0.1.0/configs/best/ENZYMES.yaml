# Proteins with 18 attributes a node. The scaler is fitted in each fold, so each has its own matrix.
data: {name: ENZYMES}
features: [attributes, standardize, labels]
methods:
  best: {use: fgw, alpha: 0, q: 1}
tasks:
  - {use: classify, folds: 10, classifier: svm, gamma: [1, 2, 4, 8, 16], c: [1, 10, 100]}
