op: unsqueeze
extends: movement
cases:
  - {name: ends, matrix: {axis: [3, -2, -4]}, dtypes: [float32], tags: [quick]}
  - {name: empty, dims: {...: [0, 3]}, dtypes: [float32], tags: [quick]}
