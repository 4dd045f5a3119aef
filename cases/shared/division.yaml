# On a jump and beside it, with each pair of signs.
extends: binary_scalars
cases:
  - name: whole_floats
    inputs:
      x: {shape: [261], integers: [-24, 25]}
      y: {integers: [-7, 8], excluding: 0}
    grad: false
    dtypes: [float64, float32, float16, bfloat16]
    tolerance: {exact: true}
    tags: [quick]

  - name: both_signs
    inputs: {x: {uniform: [-9, 9]}, y: {uniform: [-3, -0.6]}}
    dtypes: [float64, float32]
    tags: [quick]

  - {name: negative_scalar, attrs: {y_scalar: -3}, inputs: {x: {uniform: [-9, 9]}}, dtypes: [int32, float32], tags: [quick]}
  - {name: inexact_scalar, attrs: {y_scalar: 0.1}, grad: false, dtypes: [float32, bfloat16], tags: [quick]}
