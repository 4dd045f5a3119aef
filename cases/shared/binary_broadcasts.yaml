# Either operand is repeated.
extends: binary_y_broadcasts
cases:
  - {name: x_is_a_row, dims: {axes: [37], y_axes: [3, 37]}, max_dtypes: 1, tags: [quick]}
  - {name: x_has_no_axes, dims: {axes: [], y_axes: [3, 37]}, max_dtypes: 1, tags: [quick]}
  # Both have as many elements, but not one shape.
  - {name: column_and_row, dims: {axes: [37, 1], y_axes: [1, 37]}, max_dtypes: 1, tags: [quick]}
  - {name: alternating_axes, dims: {axes: [2, 1, 4, 1, 3], y_axes: [3, 1, 5, 1]}, max_dtypes: 1}
  - {name: one_beside_none, dims: {axes: [3, 1], y_axes: [0]}, max_dtypes: 1, tags: [quick]}

  - name: outer_past_16_bits
    dims: {axes: [263, 1], y_axes: [257]}
    grad: false
    max_dtypes: 1
    tags: [quick]
