extends: movement
cases:
  - {name: middle_axis, matrix: {axis: [1, -2], index: [3, -4]}, dtypes: [float32], tags: [quick]}
  - {name: empty, dims: {...: [0, 3]}, attrs: {axis: 1}, dtypes: [float32], tags: [quick]}
