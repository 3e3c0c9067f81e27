# The semi-relaxed distance on its own, and in a dictionary, where it learns the atoms' masses.
data: {use: sbm, graphs: 60, blocks: [2, 3], block_labels: true}
methods:
  distance: semi-relaxed-fgw
  atoms: {use: frame, atom_size: 6, distance: semi-relaxed-fgw}
tasks:
  - {use: matrix, methods: [distance]}
  - {use: fit, methods: [atoms]}
