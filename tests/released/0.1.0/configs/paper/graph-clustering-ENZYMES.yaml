# The FRAME paper's graph clustering on ENZYMES. Read the Rand index beside its chance level.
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
  - cluster
