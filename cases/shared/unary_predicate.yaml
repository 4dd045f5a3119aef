extends: unary_integers
cases:
  - name: extremes
    inputs:
      x:
        data: [.nan, .inf, -.inf, 0, -0.0, 1, -1, 0.25, -0.25, 1e-7, 2e-38, 1e-300, 256, 65504,
          -65504, 65536, 4294967296, 3.38e38, -3.38e38, 3.4028234663852886e38, 1e39,
          1.7976931348623157e308, -1.7976931348623157e308, 2, 3, 4, 5, 6, 7, 8, 9, 0, .nan, .inf,
          -.inf, 0]

  - {name: booleans, dims: {...: [131]}, dtypes: [bool], tags: [quick]}

  # Generated values give false nearly everywhere, and so does a kernel that writes nothing.
  - name: large
    inputs:
      x:
        set: [{at: [null, -1], value: .nan}, {at: [-1, null], value: .inf},
          {at: [-2, [null, -1]], value: 0}, {at: first, value: 0}]
    matrix: {...: [[16, 29], [29, 16], [72, 4096], [3, 70001], [70001, 2]]}
    dtypes: [bfloat16, float32, float16, float64]
    max_dtypes: 1
    tags: [quick]
