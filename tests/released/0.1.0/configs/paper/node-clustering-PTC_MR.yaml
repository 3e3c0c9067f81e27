# The FRAME paper's node clustering on PTC_MR, scored against the node labels.
data: {name: PTC_MR}
features: [degree, max-abs-per-graph]
methods:
  frame:
    use: frame
    atom_size: 5
    iterations: 10
    rounds: 10
    tolerance: 0
    distance: {alpha: 0.2}
    generation: {use: rbf, sigma: 30}
tasks:
  - cluster-nodes
