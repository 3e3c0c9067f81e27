# Three labelled graphs from each of three classes. A fourth atom, of no class, is free to take
# the 5-block graphs.
data: {use: sbm, graphs: 200, blocks: [1, 2, 3, 5]}
features: []
methods:
  supervised:
    use: ss-frame
    atoms: 4
    atom_size: 12
    labeled: {per_class: 3, classes: [1, 2, 3]}
tasks: [fit]
