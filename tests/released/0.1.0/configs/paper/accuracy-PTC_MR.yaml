# The FRAME paper's graph classification on PTC_MR: one atom per class, fitted on all graphs.
data: {name: PTC_MR}
features: [degree, max-abs-per-graph]
methods:
  frame:
    use: frame
    atom_size: 5
    iterations: 10
    rounds: 10
    tolerance: 0
    distance: {alpha: 1}
    generation: {use: rbf, sigma: 50}
  ss-frame:
    use: ss-frame
    atom_size: 5
    iterations: 10
    rounds: 10
    tolerance: 0
    distance: {alpha: 1}
    generation: {use: rbf, sigma: 50}
tasks:
  - {use: classify, folds: 10, protocol: transductive, input: embedding}
