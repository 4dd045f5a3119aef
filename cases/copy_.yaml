op: copy_
extends: movement
cases:
  - {name: broadcast, matrix: {from: [[], [5], [4, 1], [6, 1, 5]]}, dtypes: [bfloat16, int64], tags: [quick]}

  - name: special_values
    inputs:
      x: {data: .nan}
      src: {data: [-0.0, .nan, .inf, -.inf, 1e-7]}
    grad: false
    tags: [quick]

  - {name: beyond_53_bits, inputs: {src: {data: -9007199254740995}}, dtypes: [int64], tags: [quick]}

  # Ties go to even, and what is too large becomes infinite.
  - name: rounding
    inputs:
      src: {dtype: float32, data: [1.00390625, -1.01171875, 1.00048828125, -1.00146484375, 65520]}
    dtypes: [float16, bfloat16]
    grad: false
    tags: [quick]

  - name: fractions
    inputs: {src: {dtype: float32, data: [-2.75, -0.5, 0, 0.25, 3.5]}}
    dtypes: [int64, int8, bool]
    grad: false
    tags: [quick]

  - name: wrapping
    inputs: {src: {dtype: int64, data: [-1, 128, 256, 65537, 4294967296]}}
    dtypes: [int32, int16, int8, uint8, bool]
    tags: [quick]

  - {name: empty, dims: {...: [0, 3]}, dtypes: [float32], tags: [quick]}
