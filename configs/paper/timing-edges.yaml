# Training time on Erdős-Rényi graphs against their edges. Read 'seconds' in the results.
# A given sigma keeps each point to one fit, which never starts again.
data: {use: erdos-renyi, graphs: 100, nodes: 100, probability: {sweep: [0.1, 0.2, 0.4, 0.8]}}
features: [degree, max-abs-per-graph]
methods:
  frame: {use: frame, atoms: 4, atom_size: 5, tolerance: 0, generation: {sigma: 1000}}
tasks: [{use: fit, node_embeddings: false}]
