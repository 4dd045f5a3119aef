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

  # The result is a multiple of pi / 2, whose sign is that of x.
  - name: branch_cut
    inputs:
      x: {data: [0, -0.0, 0, -0.0, 1, -1, 1e-30, -1e-30]}
      y: {data: [-1, -1, -0.0, -0.0, -0.0, -0.0, -1, -1]}
    grad: false
    dtypes: [float64, float32, float16, bfloat16]
    tolerance: {float64: &close {ulp: 2}, float32: *close, float16: *close, bfloat16: *close}
    tags: [quick]
