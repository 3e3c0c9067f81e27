# The log-likelihood after each EM iteration, in frame/trace.csv.
data: {name: DBLP_v1}
features: [degree, max-abs-per-graph]
methods:
  frame: {use: frame, atom_size: 5, iterations: 10, rounds: 10, tolerance: 0}
tasks: [{use: fit, node_embeddings: false}]
