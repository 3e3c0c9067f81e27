# Atoms pushed apart by growing amounts: see least_atom_distance.
data: {use: sbm, graphs: 100}
features: []
methods:
  closed-form: &regularised
    use: frame
    atoms: 4
    regularizer: {use: redundancy, beta: {sweep: [0, 0.3, 1]}}
  gradient-descent: {<<: *regularised, atom_solver: gradient-descent}
tasks: [fit]
