op: flip
extends: movement
cases:
  - {name: axes, matrix: {axes: [[], [-2], [0, 2], [2, 0, 1]]}, dtypes: [float32], tags: [quick]}
  # Each size of element has vector code of its own.
  - {name: long_rows, dims: {...: [2, 131]}, tags: [quick], grad: false}
  - {name: pixels, dims: {...: [9, 33, 3]}, matrix: {axes: [[1], [2]]}, dtypes: [uint8], tags: [quick]}
  - {name: empty, dims: {...: [0, 3]}, dtypes: [float32], tags: [quick]}
