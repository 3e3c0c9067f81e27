# The embedding after each EM iteration. Every point of the sweep starts from the same atoms.
data: {use: sbm, graphs: 200, nodes: [10, 20], blocks: [1, 2, 3, 5], within: 0.9, between: 0.1}
features: []
methods:
  frame: {use: frame, atoms: 3, atom_size: 12, tolerance: 0, iterations: {sweep: [0, 1, 2, 3, 5, 10]}}
tasks: [fit]
