op: logsumexp
edges: true
cases:
  # The largest all but makes up the sum, so the gradient hardly moves while out is large.
  - name: large_and_dominant
    inputs: {x: {data: [[100.3, 97.1], [250.7, 245.9], [-303.1, -300.2], [996.6, 1000.4]]}}
    attrs: {axis: 1}

  # With equal sizes, the wrong axis still gives the right shape.
  - name: every_axis
    inputs: {x: {shape: [3, 3, 3, 3], normal: [0, 2]}}
    matrix: {axis: [-4, -3, 2, 3]}

  # An axis that is not the last has its own loop, and often its own accumulator.
  - name: long_first_axis
    inputs: {x: {shape: [777, 3]}}
    attrs: {axis: 0}

  - name: long_middle_axis
    inputs: {x: {shape: [2, 4099, 9]}}
    attrs: {axis: 1}
    dtypes: [float32, float16, bfloat16, float64]
    max_dtypes: 1
    tags: [quick]

  # Each row needs its own shift, in float64 too, where exp overflows at 710.
  - name: far_apart
    inputs:
      x:
        data:
          - [0, 200, -200]
          - [-1000, -1001, -1002]
          - [1000, 998, -1000]
          - [1, 2, 3]
    matrix: {axis: [0, 1]}
    dtypes: [float64, float32, float16]

  # A kernel that works block by block must rescale what it has when the maximum grows.
  - name: late_maximum
    inputs:
      x:
        shape: [3, 1031]
        set: [{at: [0, 0], value: 7}, {at: [1, 600], value: 7}, {at: [2, 1030], value: 7}]

  - name: lone_peak
    inputs:
      x:
        shape: [3, 131]
        set: [{at: [0, 0], value: 100}, {at: [1, 70], value: 100}, {at: [2, 130], value: 100}]
    dtypes: [float64, float32]

  - name: below_any_sentinel
    inputs: {x: {shape: [3, 9], uniform: [-100002, -99998]}}
    dtypes: [float64, float32]

  - name: no_rows
    inputs: {x: {shape: [0, 5]}}

  # What is left beside -inf may be far from zero, and from the other rows.
  - name: masked
    inputs:
      x:
        data:
          - [-.inf, -200, -201, -.inf]
          - [0, -.inf, 1, 0.5]
          - [-.inf, -.inf, -.inf, -1000]
          - [200, 199, -.inf, -.inf]
    matrix: {axis: [0, 1]}
    grad: false
    tags: [quick]

  # A running maximum that is still -inf gives -inf - -inf.
  - name: masked_block
    inputs:
      x:
        shape: [2, 1031]
        data: -.inf
        set: [{at: [0, 1029], value: 1}, {at: [null, 1030], value: 2}, {at: [1, 0], value: 3}]
    grad: false
    tags: [quick]

  - name: masked_column
    inputs: {x: {shape: [3, 9], set: [{at: [null, 0], value: -.inf}]}}
    tags: [quick]

  - name: masked_beside_zeros
    inputs: {x: {data: [[-.inf, -200], [0, 0]]}}
    matrix: {axis: [0, 1]}
    grad: false
    tags: [quick]

  # Shifting by an infinite maximum gives NaN.
  - name: infinite_maximum
    inputs:
      x:
        data:
          - [-.inf, -.inf, -.inf]
          - [-.inf, .inf, 1000]
          - [-.inf, .inf, .inf]
          - [-.inf, .nan, .inf]
          - [-.inf, 1, 2]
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
