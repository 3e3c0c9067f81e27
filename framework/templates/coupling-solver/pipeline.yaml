plugins: [build]    # where my-plugin.so is, relative to this file
data: {use: sbm, graphs: 40, blocks: [1, 3]}
features: []        # structure alone
methods:
  atoms:
    use: frame
    distance: {use: fgw, solver: {use: my-plugin, starts: 2}}
tasks: [fit, cluster]
