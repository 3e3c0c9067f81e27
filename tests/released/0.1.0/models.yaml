# Wrote the files in models/.
seed: 3
data: {path: data/training}
methods:
  frame: frame
  frame-distances: {use: frame, atoms: 3, atom_size: [3, 4, 5], embedding: distances, generation: student-t, regularizer: {use: redundancy, beta: 0.1}}
  frame-medians: {use: frame, generation: laplace, atom_solver: gradient-descent, distance: {q: 1, structure: shortest-path}}
  frame-semi-relaxed: {use: frame, generation: gaussian, distance: semi-relaxed-fgw, features: [degree, max-abs-per-graph]}
  frame-entropic: {use: frame, distance: {structure: heat, solver: entropic}, normalize_nodes: true}
  ss-frame: ss-frame
  online-frame: online-frame
  lg: lg
  flg: flg
  flg-gaussian: {use: flg, node_kernel: gaussian}
  mlg: {use: mlg, landmarks: 10, rank: 4}
  mlg-exact: {use: mlg-exact, radii: [1], node_kernel: equality}
  wl: {use: wl, iterations: 2}
  shortest-path: shortest-path
  distance-kernel: distance-kernel
  distance-kernel-repaired: {use: distance-kernel, repair: true, distance: semi-relaxed-fgw, features: [wl-labels]}
tasks: [fit]
