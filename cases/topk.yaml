op: topk
edges: true
cases:
  - name: ties
    inputs: {x: {data: [[1, 3, 3, 0, 3, 2], [5, 5, 5, 5, 5, 5], [2, 1, 1, 4, 1, 1]]}}
    matrix: {k: [2, 4, 6]}
    grad: false

  - name: large_k
    inputs: {x: {shape: [2, 300], normal: [0, 1]}}
    matrix: {k: [65, 300]}
    dtypes: [float64, float32, float16]

  # A long row of random values hides a dropped end, since the largest are seldom there.
  - name: largest_at_the_ends
    inputs:
      x:
        shape: [2, 2051]
        set: &ends [{at: [null, 0], value: 2}, {at: [null, -2], value: 4}, {at: last, value: 3}]
    attrs: {k: 3}

  - name: indices_beyond_16_bits
    inputs: {x: {shape: [2, 65539], set: *ends}}
    attrs: {k: 3}
    tags: [deep]

  # They differ only in their last bits, which a sort key of fewer bits loses.
  - name: close_together
    inputs: {x: {shape: [3, 17], uniform: [1, 1.0001]}}
    attrs: {k: 5}
    dtypes: [float64, float32]
    grad: false

  - name: far_below_zero
    inputs: {x: {shape: [3, 9], uniform: [-60000, -20000]}}
    attrs: {k: 3}

  - name: no_rows
    inputs: {x: {shape: [0, 5]}}

  # Marking the chosen elements with -inf picks one of them again.
  - name: infinities
    inputs:
      x: {data: [[1, -.inf, -.inf, -.inf], [-.inf, -.inf, -.inf, -.inf], [2, .inf, -.inf, .inf]]}
    matrix: {k: [1, 3]}
    grad: false
    tags: [deep]

  - name: k_above_the_row
    inputs: {x: {shape: [3, 4]}}
    attrs: {k: 5}
    raises: true

  - name: sampling
    dims: {...: [2], D: 151936}
    matrix: {k: [50, 1100]}
    grad: false
    dtypes: &float32_first [float32, float16, bfloat16, float64]
    max_dtypes: 1
    tags: [quick]

  - name: routing
    dims: {...: [300], D: 256}
    attrs: {k: 8}
    dtypes: &bfloat16_first [bfloat16, float16, float32, float64]
    max_dtypes: 1
    tags: [quick]
