# Molecules with atom types. Each fold picks among FGW on Weisfeiler-Lehman labels and two kernels.
data: {name: PTC_MR}
features: [labels]
methods:
  best:
    tune:
      - use: fgw
        features: [{use: wl-labels, iterations: {tune: [1, 2, 4]}}]
        structure: shortest-path
        alpha: {tune: [0, 0.5]}
      - {use: wl, iterations: {tune: [2, 5]}}
      - shortest-path
tasks:
  - {use: classify, folds: 10, classifier: svm}
