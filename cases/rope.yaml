op: rope
edges: true
cases:
  # With as many heads as positions, a table laid along the wrong axis still fits.
  - name: as_many_heads_as_positions
    inputs: {x: {shape: [2, 4, 4, 8]}}
    matrix: {interleaved: [false, true]}

  - name: fixed_tables
    inputs:
      x: {shape: [3, 2, 4]}
      cos: {data: [[1, 1], [0.5403, 0.99995]]}
      sin: {data: [[0, 0], [0.8415, 0.01]]}
    grad: [x]
    matrix: {interleaved: [false, true]}

  - {name: no_positions, dims: {S: 0}}

  - name: odd_width
    inputs: {x: {shape: [3, 5]}, cos: {shape: [3, 2]}, sin: {shape: [3, 2]}}
    raises: true

  - name: too_few_positions
    inputs: {x: {shape: [5, 4]}, cos: {shape: [3, 2]}, sin: {shape: [3, 2]}}
    raises: true

  - name: decode_step
    dims: {...: [5, 32], S: 1, E: 128}
    matrix: {interleaved: [false, true]}
    dtypes: &bfloat16_first [bfloat16, float16, float32, float64]
    max_dtypes: 1
    tags: [model]
