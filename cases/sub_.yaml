op: sub_
extends: [binary_in_place, binary_integers, binary_floats, binary_alpha]
cases:
  # Only the change shows a fault in so small a step.
  - {name: small_step, attrs: {alpha: 1e-4}, inputs: {x: {uniform: [0.5, 2]}}, grad: false, dtypes: [float32]}

  - name: wider_integers
    inputs: {x: {integers: [-128, 128]}, y: {dtype: int32, integers: [-1000, 1000]}}
    dtypes: [int8]
    tags: [quick]
