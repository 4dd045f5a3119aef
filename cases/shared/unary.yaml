edges: sampled
cases:
  - {name: empty, dims: {...: [0, 5]}, max_dtypes: 1, tags: [quick]}
