# Training time on Erdős-Rényi graphs against their number. Read 'seconds' in the results.
data: {use: erdos-renyi, graphs: {sweep: [100, 200, 400, 800]}, nodes: 30, probability: 0.2}
features: [degree, max-abs-per-graph]
methods:
  frame: {use: frame, atoms: 4, atom_size: 5, tolerance: 0}
tasks: [{use: fit, node_embeddings: false}]
