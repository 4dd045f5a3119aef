op: cdist
edges: sampled
cases:
  # Libraries switch to a matrix product above some number of rows.
  - {name: many_rows, dims: {P: 30, R: 27, D: 17}}

  - name: both_broadcast
    dims: {batch_x: [2, 1], batch_y: [3]}
    matrix: {p: [1, 2]}

  - name: equal_rows
    inputs: {x: {set: [{at: [1], value: 0.5}]}, y: {set: [{at: [2], value: 0.5}]}}
    matrix: {p: [0, 1, 2, .inf]}
    tags: [quick]

  - {name: no_columns, dims: {D: 0}, tags: [quick]}
  - {name: no_rows, dims: {P: 0}, tags: [quick]}
  - {name: negative_p, attrs: {p: -1}, raises: true}
