plugins: [build]    # where my-plugin.so is, relative to this file
data: {use: sbm, graphs: 40, blocks: [1, 3]}
features: [degree, standardize]
methods:
  kernel: {use: flg, node_kernel: {use: my-plugin, power: 2}}
tasks: [matrix, classify]
