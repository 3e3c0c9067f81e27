# The FRAME paper's node clustering on ENZYMES, scored against the node labels.
data: {name: ENZYMES}
features: [attributes, max-abs-per-graph]
methods:
  frame:
    use: frame
    atom_size: 5
    iterations: 10
    rounds: 10
    tolerance: 0
    distance: {alpha: 0.5}
    generation: {use: rbf, sigma: 35}
tasks:
  - cluster-nodes
