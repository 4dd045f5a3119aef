op: mul_
extends: [binary_in_place, binary_integers, binary_floats]
cases:
  # Only the change shows a fault in so small a step.
  - {name: small_step, attrs: {y_scalar: 0.9999}, inputs: {x: {uniform: [0.5, 2]}}, grad: false, dtypes: [float32]}

  - name: wider_integers
    inputs: {x: {integers: [-128, 128]}, y: {dtype: int32, integers: [-1000, 1000]}}
    dtypes: [int8]
    tags: [quick]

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
