extends: movement
cases:
  # A bound counts from the end if it is negative, and is then cut off at the ends of the axis.
  - name: bounds
    attrs: {axis: 1, step: 2}
    matrix: {start: [-9, -3, 3, 7], end: [-9, 2, 9223372036854775807]}
    dtypes: [float32]
    tags: [quick]

  - {name: long_step, dims: {...: [3, 67]}, attrs: {axis: -1, start: 2, end: -3}, matrix: {step: [3, 100]}, dtypes: [bfloat16, int64], tags: [quick]}

  - {name: empty, dims: {...: [0, 3]}, matrix: {axis: [0, 1]}, dtypes: [float32], tags: [quick]}
