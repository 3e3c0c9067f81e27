# The exact multiscale Laplacian kernel beside low-rank ones, on a few small generated graphs.
# The last point of the sweep, with every node as a landmark, gives the exact matrix.
seed: 1
data: {use: sbm, graphs: 8, nodes: [6, 8], blocks: [2, 3], block_labels: true}
methods:
  exact: {use: mlg-exact, radii: [1, 2]}
  low-rank: {use: mlg, radii: [1, 2], landmarks: 64, rank: {sweep: [5, 20, 64]}}
tasks: [fit]
