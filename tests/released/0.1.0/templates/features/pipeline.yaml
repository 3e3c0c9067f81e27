plugins: [build]    # where my-plugin.so is, relative to this file
data: {use: sbm, graphs: 40, blocks: [1, 3]}
features: [my-plugin, standardize]
methods:
  atoms: frame
tasks: [fit, cluster]
