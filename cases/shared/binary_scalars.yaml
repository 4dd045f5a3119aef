extends: [binary, binary_y_scalar]
cases:
  # It is whole, but a float, and so is the result.
  - {name: float_scalar, attrs: {y_scalar: 2.0}, dtypes: [int32], tags: [quick]}
