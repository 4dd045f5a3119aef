# As reductions_extremes, for an op with `axes`.
cases:
  # A search must start at an end of the dtype, and not at 0 or some large number.
  - name: far_from_zero
    inputs: {x: {data: [[-3e38, -2e38, -2.5e38], [3e38, 2e38, 2.5e38], [-.inf, -.inf, -.inf], [.inf, .inf, .inf]]}}
    attrs: &last {axes: [-1]}
    dtypes: [float64, float32, float16, bfloat16]
    grad: false
    tags: [quick]

  # A float64 on the way makes these equal, and a subtraction overflows.
  - name: large_integers
    inputs:
      x:
        data:
          - [9007199254740992, 9007199254740993, 9007199254740992]
          - [-9007199254740992, -9007199254740993, -9007199254740992]
          - [0, -9223372036854775808, 9223372036854775807]
    attrs: *last
    dtypes: [int64]
    tags: [quick]

  - name: whole_range
    inputs: {x: {shape: [5, 67], uniform: [-255, 255]}}
    attrs: *last
    dtypes: [int8, uint8]
    tags: [quick]

  - name: ties
    inputs: {x: {shape: [3, 131], integers: [-3, 4]}}
    attrs: *last
    dtypes: [float32, bfloat16, int32]
    tags: [quick]

  # A long row of random values hides a dropped end, since its extremes are seldom there.
  - name: extremes_at_the_ends
    inputs:
      x:
        shape: [2, 2051]
        set: [{at: [0, 0], value: 2}, {at: [0, -1], value: -2}, {at: [1, 0], value: -3}, {at: [1, -1], value: 3}]
    attrs: *last
    dtypes: [float32, float16]
    grad: false
    tags: [quick]

  # A vector comparison drops a NaN in one of its two operands.
  - name: nan_in_long_rows
    inputs:
      x:
        shape: [5, 131]
        set:
          - {at: [0, 0], value: .nan}
          - {at: [1, 70], value: .nan}
          - {at: [2, 130], value: .nan}
          - {at: [3, [3, 40]], value: .nan}
          - {at: [null, 1], value: .inf}
          - {at: [null, 2], value: -.inf}
    attrs: *last
    dtypes: [float64, float32, float16, bfloat16]
    grad: false
    tags: [quick]
