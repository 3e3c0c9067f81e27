# Distances between the rows of frame/N/graph_embeddings.npy, to set against fgw/matrix.npy.
data: {use: sbm, graphs: 200, nodes: [10, 20], blocks: [1, 2, 3, 5], within: 0.9, between: 0.1}
features: []
methods:
  frame:
    use: frame
    atoms: 4
    atom_size: 12
    tolerance: 0
    generation: {use: rbf, sigma: {sweep: [10, 20, 30, 50, 100]}}
  fgw: fgw
tasks:
  - {use: fit, methods: [frame]}
  - {use: matrix, methods: [fgw]}
