# One dictionary under each generation kernel.
data: {use: sbm, graphs: 100}
features: []
methods:
  atoms:
    use: frame
    atom_size: 8
    generation: {sweep: [rbf, gaussian, laplace, student-t]}
tasks: [fit]
