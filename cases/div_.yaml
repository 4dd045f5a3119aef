op: div_
extends: [binary_in_place, binary_floats]
cases:
  # Only the change shows a fault in so small a step.
  - {name: small_step, attrs: {y_scalar: 0.9999}, inputs: {x: {uniform: [0.5, 2]}}, grad: false, dtypes: [float32]}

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

  # Integers need a rounding_mode here.
  - {name: int_scalar, attrs: {y_scalar: 2}, dtypes: [float16], tags: [quick]}
  - name: scalar_beyond_53_bits
    inputs: {x: {data: [9007199254740992, 9007199254740993, -9007199254740994]}}
    attrs: {y_scalar: 9007199254740993, rounding_mode: floor}
    dtypes: [int64]
    tags: [quick]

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

  - name: large_truncated_quotients
    inputs: {x: {shape: [261], uniform: [900, 1000]}, y: {uniform: [2, 4]}}
    attrs: {rounding_mode: trunc}
    grad: false
    dtypes: [float64]
    tags: [quick]
