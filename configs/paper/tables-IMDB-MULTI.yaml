# The FRAME paper's tables of graph classification and clustering, on IMDB-MULTI. FRAME has the paper's
# settings, and each of the 13 other methods its defaults.
data: {name: IMDB-MULTI}
methods:
  shortest-path: {use: shortest-path, features: [degree]}
  random-walk: {use: random-walk, features: []}
  wl: {use: wl, features: [degree]}
  pyramid-match: {use: pyramid-match, features: [degree]}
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
    features: [degree, max-abs-per-graph]
    atom_size: 5
    iterations: 10
    rounds: 10
    tolerance: 0
    distance: {alpha: 0.5}
    generation: {use: rbf, sigma: 50}
  ss-frame: {<<: *paper, use: ss-frame}
  frame-clusters: {<<: *paper, distance: {alpha: 1}, generation: {use: rbf, sigma: 90}}
tasks:
  - use: classify
    methods: [shortest-path, random-walk, wl, pyramid-match, fgsd, ldp, feather, fgw, wwl, linear-fgw, gwf, gdl,
              srgw, frame, ss-frame]
    protocol: transductive
    input: embedding
  - use: cluster
    methods: [shortest-path, random-walk, wl, pyramid-match, fgsd, ldp, feather, fgw, wwl, linear-fgw, gwf, gdl,
              srgw, frame-clusters]
