versions:
  gromlet: 0.1.0
  plugin_abi: 2
seed: 0
plugins: []
executor: {use: threads}
data:
  use: sbm
  graphs: 12
  nodes: 6
  seed: auto
  blocks: [1, 2]
  within: 0.9
  between: 0.1
  block_labels: false
  checksum: g11e13e3aea3176bb
features:
  - use: degree
    weighted: true
methods:
  transport:
    use: fgw
    alpha: 0.5
    q: 2
    structure: adjacency
    heat_time: 1
    solver:
      use: conditional-gradient
      starts: 1
      iterations: auto
      warm_iterations: 1
      tolerance: 1e-06
      transport: {use: network-simplex}
  subtrees:
    use: wl
    iterations: 5
    normalize: true
tasks:
  - use: matrix
    csv: false
    libsvm: false
  - use: classify
    folds: 2
    repeats: 1
    inner_folds: 5
    protocol: inductive
    group_isomorphic: false
    classifier: auto
    input: [embedding, pooled]
    c: [0.1, 1, 10, 100]
    gamma: [0.5, 2, 8, 32]
    neighbors: [1, 3, 5, 9, 15]
