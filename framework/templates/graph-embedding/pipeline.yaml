plugins: [build]    # where my-plugin.so is, relative to this file
data: {use: sbm, graphs: 40, blocks: [1, 3]}
methods:
  embedding: my-plugin
tasks: [fit, classify]
