op: constant_pad_nd
extends: movement
cases:
  - {name: amounts, matrix: {pad: [[], [0, 0], [-2, -1], [-5, 2], [9, 0, 0, 1, 2, -3]]}, dtypes: [float32], tags: [quick]}
  - {name: mask, matrix: {value: [-.inf, .nan]}, dtypes: [float32, float16], tags: [quick]}
  - {name: wide_value, attrs: {value: -9007199254740995}, dtypes: [int64], tags: [quick]}
  - {name: fine_value, attrs: {value: 0.1}, dtypes: [float64, bfloat16], tags: [quick]}
  - {name: empty, dims: {...: [3, 0]}, dtypes: [float32], tags: [quick]}
