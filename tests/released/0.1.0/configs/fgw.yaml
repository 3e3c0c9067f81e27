# FGW between all pairs, under two transport solvers, and the node correspondence of two pairs.
data: {use: sbm, graphs: 24, block_labels: true}
methods:
  exact: {use: fgw, alpha: 0.5, solver: {starts: 4, transport: network-simplex}}
  ipot: {use: fgw, alpha: 0.5, solver: {starts: 4, transport: ipot}}
tasks:
  - matrix
  - {use: couple, methods: [exact], pairs: [[2, 6], [2, 3]]}
