# The same distances from each solver: compare the mean value and the time.
data: {use: sbm, graphs: 30}
features: []
methods:
  distance:
    use: fgw
    solver:
      sweep:
        - conditional-gradient
        - annealed
        - {transport: ipot}
        - {transport: sinkhorn}
        - proximal-point
        - entropic
tasks: [matrix]
