plugins: [build]    # where my-plugin.so is, relative to this file
data: {use: sbm, graphs: 40, blocks: [1, 3]}
methods:
  distance: fgw
tasks: [my-plugin]
