op: div
extends: [binary_scalars, binary_signed_zeros, binary_long_sum]
cases:
  # Neither scalar is a float16, but the results are.
  - name: huge_scalar
    inputs: {x: {uniform: [10000, 60000]}}
    attrs: {y_scalar: 100000.0}
    grad: false
    dtypes: [float16]
    tags: [quick]

  - name: tiny_scalar
    inputs: {x: {uniform: [0.0001, 0.0002]}}
    attrs: {y_scalar: 2e-8}
    grad: false
    dtypes: [float16]
    tags: [quick]

  - {name: negative_divisor, inputs: {y: {uniform: [-4, -0.6]}}, dtypes: [float32], tags: [quick]}

  # The y * y of a careless gradient underflows.
  - name: tiny_operands
    inputs: {x: {uniform: &tiny [1e-25, 4e-25]}, y: {uniform: *tiny}}
    dtypes: [float32]
    tags: [deep, quick]

  - {name: integers_by_zero, inputs: {x: {data: [1, -1, 0]}, y: {data: 0}}, dtypes: [int32], tags: [quick]}

  - name: rounded_floats
    inputs: {x: {shape: [261], integers: [-24, 25]}, y: {integers: [-7, 8], excluding: 0}}
    matrix: &modes {rounding_mode: [trunc, floor]}
    grad: false
    dtypes: [float32, bfloat16, int32, int8]
    tags: [quick]

  - name: rounded_by_a_scalar
    inputs: {x: {uniform: [-9, 9]}}
    attrs: {y_scalar: -2}
    matrix: *modes
    dtypes: [float32, int64]
    tags: [quick]

  - name: rounded_beyond_53_bits
    inputs:
      x: {data: [9007199254740993, -9007199254740993, 9223372036854775807, -9223372036854775808, 9007199254740992]}
      y: {data: [1, 2, -3, 3, 9007199254740993]}
    matrix: *modes
    dtypes: [int64]
    tags: [quick]

  - name: rounded_nonfinite
    inputs:
      x: {data: [1, -1, 0, .nan, 1, 60000]}
      y: {data: [0, 0, 0, 1, .nan, 0.25]}
    matrix: *modes
    grad: false
    dtypes: [float32]
    tags: [quick]
