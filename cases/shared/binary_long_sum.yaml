cases:
  # The terms of the gradient of y have one sign, so a sum in a half type stalls.
  - name: y_over_many_rows
    dims: {axes: [4099, 3], y_axes: [3]}
    inputs: {x: {uniform: [1, 1.06]}, y: {uniform: [0.6, 0.9]}}
    dtypes: [bfloat16, float16, float32]
    max_dtypes: 1
    tags: [quick, one_signed]
