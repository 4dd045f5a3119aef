op: expand
extends: movement
cases:
  - {name: last_axis, dims: {...: [5, 1]}, attrs: {size: [-1, 67]}, dtypes: [bfloat16, int64], tags: [quick]}
  - {name: grouped_heads, dims: {...: [2, 2, 1, 9, 16]}, attrs: {size: [2, 2, 4, 9, 16]}, dtypes: [bfloat16, int64], tags: [quick]}
  # The gradient is a long sum, which stalls in a half type.
  - {name: many_rows, dims: {...: [1, 8]}, attrs: {size: [3000, 8]}, dtypes: [float16, bfloat16], tags: [quick, one_signed]}
  - {name: empty, dims: {...: [1, 3]}, attrs: {size: [0, 3]}, dtypes: [float32], tags: [quick]}
