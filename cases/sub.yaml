op: sub
extends: [binary_scalars, binary_signed_zeros, binary_long_sum, binary_alpha]
cases:
  # rsub
  - {name: from_a_scalar, attrs: {x_scalar: 1, alpha: 3}, dtypes: [float32, int8], tags: [quick]}
