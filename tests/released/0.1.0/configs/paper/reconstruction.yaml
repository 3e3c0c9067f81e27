# Reconstruction error against the size of the atoms, and against their number.
data: {sweep: [{name: PTC_MR}, {name: IMDB-MULTI}, {name: DBLP_v1, limit: 1000}]}
features: [degree, max-abs-per-graph]
methods:
  by-size: {use: frame, atoms: 4, atom_size: {sweep: [5, 10, 15, 20, 25, 30]}, tolerance: 0}
  by-number: {use: frame, atoms: {sweep: [2, 3, 4, 5, 6, 7]}, atom_size: 10, tolerance: 0}
tasks: [{use: reconstruct, write: 0}]
