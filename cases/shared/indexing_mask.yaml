edges: sampled
cases:
  - {name: empty, dims: {...: [0, 5]}, dtypes: [float32], tags: [quick]}

  - name: broadcast_mask
    dims: {...: [3, 3, 19]}
    matrix: {masked: [[19], [3, 1, 19], [3, 1], []]}
    dtypes: [float32]

  - name: none_and_all
    inputs: {x: {shape: [2, 67]}, mask: {data: [[false], [true]]}}
    tags: [quick]

  - {name: false_mask, inputs: {mask: {data: false, shape: [4, 5, 6]}}, dtypes: [float32], tags: [quick]}

  # A product with the mask spreads these.
  - name: nonfinite
    inputs:
      x: {data: [.nan, .inf, -0.0, 1, .nan, -.inf, -0.0, 2]}
      mask: {data: [true, true, true, true, false, false, false, false]}
    dtypes: [float32, bfloat16]
    grad: false
    tags: [quick]

  # A float64 on the way changes these.
  - name: large_integers
    inputs: {x: {data: [9007199254740993, -9007199254740995]}, mask: {data: [true, false]}}
    dtypes: [int64]
    tags: [quick]

  - {name: other_shape, inputs: {x: {shape: [3, 4]}, mask: {shape: [3]}}, dtypes: [float32], raises: true}
