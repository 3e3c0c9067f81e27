# Training time on Erdős-Rényi graphs against their edges. Read 'seconds' in the results.
data: {use: erdos-renyi, graphs: 100, nodes: 100, probability: {sweep: [0.1, 0.2, 0.4, 0.8]}}
features: [degree, max-abs-per-graph]
methods:
  frame: {use: frame, atoms: 4, atom_size: 5, tolerance: 0}
tasks: [{use: fit, node_embeddings: false}]
