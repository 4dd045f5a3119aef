op: add
extends: [binary_scalars, binary_signed_zeros, binary_long_sum, binary_alpha]
cases:
  - {name: booleans, dtypes: [bool], tags: [quick]}
