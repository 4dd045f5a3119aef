edges: sampled
cases:
  - {name: no_rows, inputs: {x: {shape: [0, 5]}}, attrs: {axis: 1}, max_dtypes: 1, tags: [quick]}

  # With equal sizes, the wrong axis still gives the right shape.
  - name: every_axis
    inputs: {x: {shape: [3, 3, 3, 3]}}
    matrix: {axis: [-4, -3, 2]}
    dtypes: [float32]
    tags: [quick]

  - name: axis_out_of_range
    inputs: {x: {shape: [3, 4]}}
    matrix: {axis: [2, -3]}
    dtypes: [float32]
    raises: true
