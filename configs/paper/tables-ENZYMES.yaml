# The FRAME paper's tables of graph classification and clustering, on ENZYMES. FRAME has the paper's
# settings, and each of the 13 other methods its defaults.
data: {name: ENZYMES}
methods:
  shortest-path: {use: shortest-path, features: [labels]}
  random-walk: {use: random-walk, features: [labels]}
  wl: {use: wl, features: [labels]}
  pyramid-match: {use: pyramid-match, features: [labels]}
  fgsd: fgsd
  ldp: ldp
  feather: feather
  fgw: fgw
  wwl: wwl
  linear-fgw: linear-fgw
  gwf: gwf
  gdl: gdl
  srgw: srgw
  frame: &paper
    use: frame
    features: [attributes, max-abs-per-graph]
    atom_size: 5
    iterations: 10
    rounds: 10
    tolerance: 0
    distance: {alpha: 0.5}
    generation: {use: rbf, sigma: 15}
  ss-frame: {<<: *paper, use: ss-frame}
  frame-clusters: {<<: *paper, distance: {alpha: 0.5}, generation: {use: rbf, sigma: 35}}
tasks:
  - use: classify
    methods: [shortest-path, random-walk, wl, pyramid-match, fgsd, ldp, feather, fgw, wwl, linear-fgw, gwf, gdl,
              srgw, frame, ss-frame]
    protocol: transductive
    input: embedding
  - use: cluster
    methods: [shortest-path, random-walk, wl, pyramid-match, fgsd, ldp, feather, fgw, wwl, linear-fgw, gwf, gdl,
              srgw, frame-clusters]
