# The typical graph of each class.
data: {use: sbm, graphs: 90, blocks: [1, 2, 3]}
features: []
methods: {distance: fgw}
tasks:
  - {use: barycenter, per_class: true, size: 12}
