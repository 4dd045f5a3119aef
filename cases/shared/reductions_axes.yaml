edges: sampled
cases:
  - {name: no_rows, inputs: {x: {shape: [0, 5]}}, attrs: {axes: [1]}, max_dtypes: 1, tags: [quick]}

  # With equal sizes, the wrong axes still give the right shape.
  - name: several_axes
    inputs: {x: {shape: [3, 3, 3, 3]}}
    matrix: {axes: [[1, 2], [-1, -4], [3, 1, 0], []]}
    dtypes: [float32]
    tags: [quick]

  - name: invalid_axes
    inputs: {x: {shape: [3, 4]}}
    matrix: {axes: [[2], [0, -3], [1, -1]]}
    dtypes: [float32]
    raises: true
