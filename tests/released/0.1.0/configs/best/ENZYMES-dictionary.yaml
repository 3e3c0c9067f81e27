# A FRAME dictionary alone: many atoms, and the distances to them as the embedding.
data: {name: ENZYMES}
features: [attributes, standardize, labels]
methods:
  atoms: {use: frame, atoms: 64, embedding: distances, iterations: 4, rounds: 2, distance: {solver: {starts: 1}}}
tasks:
  - {use: classify, folds: 10, input: embedding, gamma: [2, 8, 32], c: [1, 10, 100]}
