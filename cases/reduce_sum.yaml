op: reduce_sum
edges: true
cases:
  # With equal sizes, the wrong axis still gives the right shape.
  - name: every_axis
    inputs: {x: {shape: [3, 3, 3, 3]}}
    matrix: {axis: [-4, -3, 2, 3]}

  # An axis that is not the last has its own loop, and often its own accumulator.
  - name: long_first_axis
    inputs: {x: {shape: [777, 3], uniform: [1, 1.06]}}
    attrs: {axis: 0}

  - name: long_middle_axis
    inputs: {x: {shape: [2, 4099, 9], uniform: [1, 1.06]}}
    attrs: {axis: 1}
    dtypes: [float32, float16, bfloat16, float64]
    max_dtypes: 1
    tags: [quick]

  - name: no_rows
    inputs: {x: {shape: [0, 5]}}

  - name: empty_axis
    inputs: {x: {shape: [3, 0]}}

  # A compensated sum turns infinity into NaN; only opposite infinities may.
  - name: infinities
    inputs:
      x:
        data:
          - [.inf, 1, 2]
          - [.inf, -.inf, 3]
          - [1, -.inf, -.inf]
          - [1, 2, 3]
    matrix: {axis: [0, 1]}
    grad: false
    tags: [deep]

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
