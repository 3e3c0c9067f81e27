# With q = 1 the atoms are medians, so their edges are 0 or 1; with q = 2 they are means.
data: {use: sbm, graphs: 90, blocks: [1, 2, 3]}
features: []
methods:
  atoms: {use: frame, atom_size: 12, distance: {use: fgw, q: {sweep: [1, 2, 3]}}}
tasks: [fit]
