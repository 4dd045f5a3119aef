# y is repeated, so its gradient is a sum.
edges: sampled
cases:
  # With equal sizes, a y that lines up from the left still gives the right shape.
  - {name: y_is_a_row, dims: {axes: [37, 37], y_axes: [37]}, max_dtypes: 1}
  - {name: y_is_a_column, dims: {axes: [5, 37], y_axes: [5, 1]}, max_dtypes: 2, tags: [quick]}
  - {name: y_has_no_axes, dims: {axes: [3, 37], y_axes: []}, max_dtypes: 2, tags: [quick]}
  - {name: empty, dims: {axes: [0, 3], y_axes: [1, 3]}, max_dtypes: 1, tags: [quick]}

  # A rotary table, which the heads share.
  - {name: y_per_position, dims: {axes: [2, 4, 32, 64], y_axes: [2, 1, 32, 64]}, max_dtypes: 1, tags: [quick]}

  - name: y_per_row_of_tiles
    dims: {axes: [128, 269], y_axes: [128, 1]}
    grad: false
    max_dtypes: 1
    tags: [quick]

  - name: y_past_16_bits
    dims: {axes: [2, 66001], y_axes: [66001]}
    grad: false
    max_dtypes: 1
    tags: [quick]

  - name: model_sized_bias
    dims: {axes: [4, 275, 1536], y_axes: [1536]}
    max_dtypes: 1
    tags: [deep, quick]

  - {name: shapes_differ, dims: {axes: [3, 4], y_axes: [4, 3]}, raises: true, max_dtypes: 1}
