# Reconstruction error against the size of the atoms, and against their number.
data: {name: ENZYMES}
features: [attributes, max-abs-per-graph]
methods:
  by-size: {use: frame, atoms: 4, atom_size: {sweep: [5, 10, 15, 20, 25, 30]}, tolerance: 0}
  by-number: {use: frame, atoms: {sweep: [2, 3, 4, 5, 6, 7]}, atom_size: 10, tolerance: 0}
tasks: [{use: reconstruct, write: 0}]
