# Compares the graph kernels at telling generated graphs of 1, 2 and 3 blocks apart.
seed: 1
data: {use: sbm, graphs: 90, blocks: [1, 2, 3], within: 0.7, between: 0.3}
features: [degree, standardize]
methods:
  mlg: {use: mlg, adapt: true}
  flg: {use: flg, node_kernel: gaussian, eta: 0.1, gamma: 0.1}
  wl: {use: wl, iterations: 2, features: [degree]}
  paths: {use: shortest-path, labels: false, features: []}
  transport: {use: distance-kernel, distance: fgw, scale: 1}
tasks:
  - {use: classify, folds: 5}
  - {use: matrix, libsvm: true}
