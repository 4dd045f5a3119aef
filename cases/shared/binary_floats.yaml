cases:
  - name: nonfinite_pairs
    inputs:
      x:
        data: [
          0, 0, 0, 0, 0, 0, 0, 0, 0,
          1, 1, 1, 1, 1, 1, 1, 1, 1,
          -1, -1, -1, -1, -1, -1, -1, -1, -1,
          2, 2, 2, 2, 2, 2, 2, 2, 2,
          -0.5, -0.5, -0.5, -0.5, -0.5, -0.5, -0.5, -0.5, -0.5,
          -3, -3, -3, -3, -3, -3, -3, -3, -3,
          .inf, .inf, .inf, .inf, .inf, .inf, .inf, .inf, .inf,
          -.inf, -.inf, -.inf, -.inf, -.inf, -.inf, -.inf, -.inf, -.inf,
          .nan, .nan, .nan, .nan, .nan, .nan, .nan, .nan, .nan,
        ]
      y:
        data: [
          0, 1, -1, 2, -0.5, -3, .inf, -.inf, .nan,
          0, 1, -1, 2, -0.5, -3, .inf, -.inf, .nan,
          0, 1, -1, 2, -0.5, -3, .inf, -.inf, .nan,
          0, 1, -1, 2, -0.5, -3, .inf, -.inf, .nan,
          0, 1, -1, 2, -0.5, -3, .inf, -.inf, .nan,
          0, 1, -1, 2, -0.5, -3, .inf, -.inf, .nan,
          0, 1, -1, 2, -0.5, -3, .inf, -.inf, .nan,
          0, 1, -1, 2, -0.5, -3, .inf, -.inf, .nan,
          0, 1, -1, 2, -0.5, -3, .inf, -.inf, .nan,
        ]
    grad: false
    dtypes: [float64, float32, float16, bfloat16]
    tags: [quick]
