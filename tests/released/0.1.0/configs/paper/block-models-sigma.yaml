# A larger sigma gives sparser posteriors.
data: {use: sbm, graphs: 200, nodes: [10, 20], blocks: [1, 2, 3, 5], within: 0.9, between: 0.1}
features: []
methods:
  frame:
    use: frame
    atoms: 3
    atom_size: 12
    tolerance: 0
    generation: {use: rbf, sigma: {sweep: [10, 30, 100, 300]}}
tasks: [fit]
