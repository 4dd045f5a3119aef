op: stack
extends: movement_list
cases:
  - {name: ends, matrix: {axis: [3, -2, -4]}, dtypes: [float32], tags: [quick]}
