op: reduce_prod
edges: true
cases:
  # With equal sizes, the wrong axis still gives the right shape.
  - name: every_axis
    inputs: {x: {shape: [3, 3, 3, 3], uniform: [-2, 2]}}
    matrix: {axis: [-4, -3, 2, 3]}

  - name: signs
    inputs: {x: {shape: [8, 9], uniform: [-1.5, -0.5]}}
    matrix: {axis: [0, 1]}

  # The gradient cannot be out / x. Rows and columns hold no zero, one, or two.
  - name: zeros
    inputs:
      x:
        data:
          - [2, 0, -3, 0.5]
          - [0, 1.5, 0, -2]
          - [-1, 3, 2, 1.5]
          - [0.5, -2, 0, 3]
    matrix: {axis: [0, 1]}

  - name: zero_in_a_long_row
    inputs: {x: {shape: [3, 65], set: [{at: first, value: 0}, {at: last, value: 0}]}}

  - name: wide_range
    inputs: {x: {shape: [4, 9], uniform: [-120, 120]}}
    dtypes: [float64, float32, bfloat16]

  # An axis that is not the last has its own loop, and often its own accumulator.
  - name: long_first_axis
    inputs: {x: {shape: [777, 3]}}
    attrs: {axis: 0}
    dtypes: [float64, float32, float16]

  - name: long_middle_axis
    inputs: {x: {shape: [2, 4099, 9]}}
    attrs: {axis: 1}
    dtypes: [float64, float32, float16]
    max_dtypes: 1
    tags: [quick]

  # A running product in float16 gets stuck once a factor changes it by less than half an ulp.
  - name: slow_decay
    inputs: {x: {shape: [4096, 2], data: 0.9966}}
    attrs: {axis: 0}
    grad: false
    tags: [deep]

  - name: no_rows
    inputs: {x: {shape: [0, 5]}}

  - name: empty_axis
    inputs: {x: {shape: [3, 0]}}

  # A zero does not end the product: NaN or infinity may follow.
  - name: nonfinite
    inputs:
      x:
        data:
          - [0, .inf, 2]
          - [.nan, -1, 0]
          - [0, -2, -.inf]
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
