op: permute
extends: movement
cases:
  # The shape does not show a mistake here.
  - {name: cube, dims: {...: [4, 4, 4]}, dtypes: [bfloat16, int64], tags: [quick]}
  - {name: six_axes, dims: {...: [2, 3, 1, 4, 2, 5]}, attrs: {axes: [5, 1, 2, 0, 4, 3]}, dtypes: [bfloat16, int64], tags: [quick]}
  - {name: matrix, dims: {...: [131, 77]}, attrs: {axes: [1, 0]}, dtypes: [bfloat16, int64], tags: [quick]}
  - {name: empty, dims: {...: [2, 0, 3]}, dtypes: [float32], tags: [quick]}
