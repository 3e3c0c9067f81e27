# The FRAME paper's graph clustering on IMDB-MULTI. Read the Rand index beside its chance level.
data: {name: IMDB-MULTI}
features: [degree, max-abs-per-graph]
methods:
  frame:
    use: frame
    atom_size: 5
    iterations: 10
    rounds: 10
    tolerance: 0
    distance: {alpha: 1}
    generation: {use: rbf, sigma: 90}
tasks:
  - cluster
