op: diagonal
extends: movement
cases:
  - {name: corners, attrs: {axis2: 2}, matrix: {offset: [-7, -5, 4, 5]}, dtypes: [float32], tags: [quick]}
  - {name: empty, dims: {...: [0, 3, 2]}, dtypes: [float32], tags: [quick]}
