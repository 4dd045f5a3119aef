op: mul
extends: [binary_scalars, binary_signed_zeros, binary_long_sum]
cases:
  - {name: booleans, dtypes: [bool], tags: [quick]}

  # Neither scalar is a float16, but the results are.
  - name: huge_scalar
    inputs: {x: {uniform: [-0.1, 0.1]}}
    attrs: {y_scalar: 100000.0}
    grad: false
    dtypes: [float16]
    tags: [quick]

  - name: tiny_scalar
    inputs: {x: {uniform: [10000, 60000]}}
    attrs: {y_scalar: 2e-8}
    grad: false
    dtypes: [float16]
    tags: [quick]
