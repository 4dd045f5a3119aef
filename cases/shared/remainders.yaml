extends: [division, binary_long_sum]
cases:
  # x - trunc(x / y) * y keeps no digit of these.
  - name: large_quotients
    inputs:
      x: {shape: [69], uniform: [-1e20, 1e20]}
      y: {integers: [-13, 14], excluding: 0}
    grad: false
    dtypes: [float64, float32, bfloat16]
    tolerance: {exact: true}
    tags: [quick]
