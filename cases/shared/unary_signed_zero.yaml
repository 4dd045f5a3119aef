# For an op that defines the sign of its result at -0.0.
cases:
  - name: signed_zeros
    inputs:
      x:
        shape: [67]
        data: -0.0
        set: [{at: [[1, 9]], value: 0}, {at: [-2], value: 0}]
    dtypes: [float64, float32, float16, bfloat16]
    grad: false
    tags: [quick]
    tolerance: {exact: true}
