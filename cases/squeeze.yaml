op: squeeze
extends: movement
cases:
  - {name: empty, dims: {...: [1, 0, 1]}, dtypes: [float32], tags: [quick]}
