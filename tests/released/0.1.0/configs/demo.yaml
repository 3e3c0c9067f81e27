# Learns a dictionary from generated graphs of 1, 2 and 3 blocks.
seed: 1
data: {use: sbm, graphs: 150, blocks: [1, 2, 3]}
features: []                      # structure alone
methods:
  atoms: {use: frame, atoms: 3, atom_size: 12, restarts: 3}
tasks: [fit]
