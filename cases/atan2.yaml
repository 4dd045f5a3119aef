op: atan2
extends: [binary, binary_long_sum]
cases:
  - name: signed_zeros
    inputs:
      x: {data: [0, -0.0, 0, -0.0, 1, -1]}
      y: {data: [0, 0, 1, 1, .inf, .inf]}
    grad: false
    dtypes: [float32]
    tolerance: {exact: true}
    tags: [quick]

  - name: branch_cut
    inputs:
      x: {data: [0, -0.0, 0, -0.0, 1, -1, 1e-4, -1e-4]}
      y: {data: [-1, -1, -0.0, -0.0, -0.0, -0.0, -1, -1]}
    grad: false
    dtypes: [float64, float32, float16, bfloat16]
    tags: [quick]
