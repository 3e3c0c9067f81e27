# Mini-batches from a generator. Memory stays the same with --set data.graphs=1000000.
data: {use: erdos-renyi, graphs: 20000, probability: [0.1, 0.4, 0.8]}
features: [degree, standardize]
methods:
  atoms: {use: online-frame, batch_size: 256, passes: 1}
tasks:
  - {use: fit, node_embeddings: false}
