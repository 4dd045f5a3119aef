op: nonzero
edges: sampled
cases:
  - {name: empty, dims: {...: [0, 5]}, dtypes: [float32], tags: [quick]}
  - {name: all_zero, inputs: {x: {shape: [3, 5], data: 0}}, dtypes: [float32, bool], tags: [quick]}
  - {name: scalar, inputs: {x: {shape: [], data: 2}}, dtypes: [float32], tags: [quick]}
  - {name: zero_scalar, inputs: {x: {shape: [], data: 0}}, dtypes: [float32], tags: [quick]}
  - {name: every_dtype, dims: {...: [3, 2, 67]}, tags: [quick]}

  # None of these is 0, although some vanish in a narrower dtype.
  - name: odd_floats
    inputs: {x: {data: [.nan, -0.0, 0.25, 1e-30, 1e-300, .inf, -.inf, 0, -1]}}
    dtypes: [float64, float32, float16, bfloat16]
    tags: [quick]

  - {name: odd_integers, inputs: {x: {data: [256, 0, 4294967296, -1]}}, dtypes: [int64], tags: [quick]}
