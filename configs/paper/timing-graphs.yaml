# Training time on Erdős-Rényi graphs against their number. Read 'seconds' in the results.
# A given sigma keeps each point to one fit, which never starts again.
data: {use: erdos-renyi, graphs: {sweep: [100, 200, 400, 800]}, nodes: 30, probability: 0.2}
features: [degree, max-abs-per-graph]
methods:
  frame: {use: frame, atoms: 4, atom_size: 5, tolerance: 0, generation: {sigma: 1000}}
tasks: [{use: fit, node_embeddings: false}]
