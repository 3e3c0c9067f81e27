plugins: [build]    # where my-plugin.so is, relative to this file
data: {use: my-plugin, path: graphs.my-plugin}
methods:
  distance: fgw
tasks: [matrix, cluster]
