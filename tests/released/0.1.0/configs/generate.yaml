# Rebuilds the graphs from a dictionary, and draws new ones from it.
data: {use: sbm, graphs: 150, blocks: [1, 2, 3]}
features: []
methods:
  atoms: {use: frame, atom_size: 12}
tasks:
  - fit
  - reconstruct
  - {use: sample, graphs: 300}
