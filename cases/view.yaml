op: view
extends: movement
cases:
  - {name: regrouped, matrix: {size: [[5, 4, 6], [3, 8, 5], [6, 2, 2, 5]]}, dtypes: [float32], tags: [model]}
  - {name: empty, dims: {...: [0, 3]}, attrs: {size: [3, 0, 2]}, dtypes: [float32], tags: [quick]}
