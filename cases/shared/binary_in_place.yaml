extends: [binary_y_broadcasts, binary_y_scalar]
cases:
  # The result is rounded to the dtype of x.
  - {name: wider_y, inputs: {y: {dtype: float32}}, dtypes: [bfloat16], tags: [quick]}
  - {name: y_is_larger, dims: {axes: [4], y_axes: [3, 4]}, raises: true, max_dtypes: 1}
