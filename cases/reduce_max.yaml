op: reduce_max
edges: true
cases:
  # With equal sizes, the wrong axis still gives the right shape.
  - name: every_axis
    inputs: {x: {shape: [3, 3, 3, 3]}}
    matrix: {axis: [-4, -3, 2, 3]}

  # In every dtype: a maximum must start at -inf, not at 0 or some large negative number.
  - name: far_below_zero
    inputs: {x: {shape: [9, 9], uniform: [-60000, -20000]}}
    matrix: {axis: [0, 1]}

  - name: below_any_sentinel
    inputs: {x: {data: [[-3e38, -2e38, -2.5e38], [-1e10, -1e20, -1e30]]}}
    dtypes: [float64, float32, bfloat16]
    grad: false

  # A long row of random values hides a dropped end, since the maximum is seldom there.
  - name: maximum_at_the_ends
    inputs:
      x:
        shape: [131, 3]
        set: [{at: [0, 0], value: 2}, {at: [128, 1], value: 3}, {at: [130, 2], value: 4}]
    attrs: {axis: 0}

  - name: maximum_at_the_ends_of_rows
    inputs:
      x:
        shape: [3, 131]
        set: [{at: [0, 0], value: 2}, {at: [1, 128], value: 3}, {at: [2, 130], value: 4}]

  - name: maximum_at_the_ends_of_long_rows
    inputs:
      x:
        shape: [3, 32771]
        set: [{at: [0, 0], value: 2}, {at: [1, 32768], value: 3}, {at: [2, 32770], value: 4}]
    tags: [deep]

  - name: no_rows
    inputs: {x: {shape: [0, 5]}}

  - name: nonfinite
    inputs:
      x:
        data:
          - [-.inf, -.inf, -.inf]
          - [-.inf, .nan, .inf]
          - [-.inf, .inf, .nan]
          - [-.inf, -2, -1]
    matrix: {axis: [0, 1]}
    grad: false
    tags: [deep]

  # A vector maximum drops a NaN in one of its two operands, and takes over at some size.
  - name: nan_first
    inputs: {x: {set: [{at: first, value: .nan}]}}
    matrix: &sizes {...: [[17], [129], [4095], [4097], [32769], [64, 64], [3, 8192]]}
    grad: false
    tags: [quick]

  - name: nan_last
    inputs: {x: {set: [{at: last, value: .nan}]}}
    matrix: *sizes
    grad: false
    tags: [quick]

  - name: nan_in_long_columns
    inputs:
      x:
        shape: [4099, 17]
        set:
          - {at: [0, 0], value: .nan}
          - {at: [2049, 7], value: .nan}
          - {at: [4098, 16], value: .nan}
    matrix: {axis: [0, 1]}
    grad: false
    dtypes: [float32, float16, bfloat16, float64]
    max_dtypes: 1
    tags: [quick]

  - name: axis_out_of_range
    inputs: {x: {shape: [3, 4]}}
    matrix: {axis: [2, -3]}
    raises: true

  - name: empty_axis
    inputs: {x: {shape: [3, 0]}}
    raises: true

  # A backward pass that counts the ties in float16 gives all zeros.
  - {name: many_ties, inputs: {x: {shape: [70000], data: 1}}, dtypes: [float16], tags: [quick]}
