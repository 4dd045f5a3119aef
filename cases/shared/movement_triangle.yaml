extends: movement
cases:
  - {name: corners, matrix: {diagonal: [-7, -6, -5, -1, 4, 5, 4294967296]}, dtypes: [float32], tags: [quick]}

  # A causal mask, as models make it.
  - {name: mask, inputs: {x: {shape: [33, 33], data: -.inf}}, attrs: {diagonal: 1}, grad: false, tags: [quick]}

  - {name: empty, dims: {...: [2, 0, 3]}, dtypes: [float32], tags: [quick]}
