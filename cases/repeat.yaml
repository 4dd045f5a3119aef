op: repeat
extends: movement
cases:
  # The gradient is a long sum, which stalls in a half type.
  - {name: many_copies, dims: {...: [8]}, attrs: {repeats: [3000]}, dtypes: [float16, bfloat16], tags: [quick, one_signed]}
  - {name: scalar, dims: {...: []}, attrs: {repeats: []}, dtypes: [float32], tags: [quick]}
  - {name: empty, dims: {...: [2, 3]}, attrs: {repeats: [0, 2]}, dtypes: [float32], tags: [quick]}
