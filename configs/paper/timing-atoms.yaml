# Training time on Erdős-Rényi graphs against the number and the size of the atoms. Read 'seconds' in the results.
# A given sigma keeps each point to one fit, which never starts again.
data: {use: erdos-renyi, graphs: 100, nodes: 30, probability: 0.2}
features: [degree, max-abs-per-graph]
methods:
  by-number: {use: frame, atoms: {sweep: [2, 4, 8, 16]}, atom_size: 5, tolerance: 0, generation: {sigma: 1000}}
  by-size: {use: frame, atoms: 4, atom_size: {sweep: [5, 10, 20, 40]}, tolerance: 0, generation: {sigma: 1000}}
tasks: [{use: fit, node_embeddings: false}]
