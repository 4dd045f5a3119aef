op: roll
extends: movement
cases:
  - {name: far, attrs: {axes: [1]}, matrix: {shifts: [[0], [4], [-4], [9], [-11], [4294967297]]}, dtypes: [float32], tags: [quick]}
  - {name: twice, attrs: {shifts: [1, 3, 2], axes: [0, -1, 0]}, dtypes: [bfloat16, int64], tags: [quick]}
  - {name: empty, dims: {...: [0, 3]}, attrs: {axes: [0]}, dtypes: [float32], tags: [quick]}
