# Matches the nodes of two networks. Put a folder with two edge lists in place of the data.
data: {path: networks}
methods: {edges: fgw}
tasks: [align]
