# One graph: a cycle of 10 nodes, with a clique of 5 hung from each. The report draws the atoms.
# On one graph the atoms do not interact, and the best would take all of the prior, so each is fitted alone.
data: {path: cycle-with-cliques}
features: []
methods:
  frame: {use: frame, atoms: 1, atom_size: {sweep: [5, 10, 11]}, tolerance: 0, restarts: 5}
tasks: [fit]
