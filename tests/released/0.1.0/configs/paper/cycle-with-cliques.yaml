# One graph: a cycle of 10 nodes, with a clique of 5 hung from each. The report draws the atoms.
# Each atom is fitted alone, since on one graph the best would take all of the prior.
data: {path: cycle-with-cliques}
features: []
methods:
  frame:
    use: frame
    atoms: 1
    atom_size: {sweep: [5, 10, 11]}
    tolerance: 0
    restarts: 5
    generation: {use: rbf, sigma: 50}
tasks: [fit]
