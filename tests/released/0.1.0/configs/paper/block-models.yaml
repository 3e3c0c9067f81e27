# Atoms recover the blocks. The report draws them.
data: {use: sbm, graphs: 200, nodes: [10, 20], blocks: [1, 2, 3, 5], within: 0.9, between: 0.1}
features: []
methods:
  frame: {use: frame, atoms: {sweep: [3, 4]}, atom_size: 12, tolerance: 0}
  ss-frame:
    use: ss-frame
    atoms: {sweep: [3, 4]}
    atom_size: 12
    tolerance: 0
    labeled: {per_class: 3, classes: [1, 2, 3]}
tasks: [fit, {use: cluster, methods: [frame]}]
