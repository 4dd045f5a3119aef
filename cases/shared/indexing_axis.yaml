edges: sampled
cases:
  - {name: no_indices, dims: {N: 0}, dtypes: [float32], tags: [quick]}

  # With equal sizes, the wrong axis still gives the right shape.
  - name: every_axis
    dims: {...: [3, 3, 3, 3], N: 3}
    matrix: {axis: [-4, -3, 2]}
    dtypes: [float32]
    tags: [quick]

  # Indices that a 16-bit integer, or a float16, cannot hold.
  - name: long_axis
    dims: {...: [70001]}
    inputs: {index: {data: [70000, 2049, 32768, 65536, 0]}}
    dtypes: [float16]
    grad: false
    tags: [quick]

  # A float64 on the way changes these.
  - name: large_integers
    inputs:
      x: {data: [9007199254740993, -9007199254740995, 4611686018427387905]}
      index: {data: [2, 0]}
    dtypes: [int64]
    tags: [quick]

  # A product with a one-hot matrix spreads these.
  - name: nonfinite
    inputs: {x: {data: [1, .nan, -0.0, .inf, 2]}, index: {data: [4, 0]}}
    dtypes: [float32]
    grad: false
    tags: [quick]

  - {name: past_the_end, inputs: {x: {shape: [5]}, index: {data: [0, 5]}}, dtypes: [float32], raises: true}
  - {name: negative_index, inputs: {x: {shape: [5]}, index: {data: [0, -1]}}, dtypes: [float32], raises: true}

  # More indices than one block of threads takes, with a tail.
  - name: many_indices
    dims: {...: [2, 4099], N: 1037}
    dtypes: [float32]
    tags: [quick]

  - name: many_rows
    dims: {...: [300, 128], N: 72}
    attrs: {axis: 0}
    dtypes: [bfloat16]
    grad: false
    tags: [quick]
