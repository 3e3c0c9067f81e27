plugins: [build]    # where my-plugin.so is, relative to this file
data: {use: sbm, graphs: 40, blocks: [1, 3]}
features: []        # structure alone
executor: {use: my-plugin, size: 2}
methods:
  atoms: frame
tasks: [fit, cluster]
