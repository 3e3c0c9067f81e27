# The MLG paper's classification, on one-hot node labels. Each fold picks the radii and the ridges.
data: {name: {sweep: [MUTAG, PTC_MR, ENZYMES, PROTEINS, NCI1]}}
features: [labels]
methods:
  mlg:
    use: mlg
    landmarks: 100
    rank: 20
    radii: {tune: [[1, 2], [1, 2, 4]]}
    eta: {tune: [0.1, 1]}
    gamma: {tune: [0.01, 0.1]}
tasks:
  - {use: classify, folds: 10, inner_folds: 3, protocol: transductive, c: [1, 10, 100]}
