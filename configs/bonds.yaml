# What edge labels do for FRAME, over three seeds.
seed: {sweep: [0, 1, 2]}
data: {name: MUTAG}
methods:
  plain: {use: frame, atoms: 8}
  bonds: {use: frame, atoms: 8, distance: {edge_labels: true}}
tasks: [classify]
