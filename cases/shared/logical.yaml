extends: [binary_broadcasts, binary_integers]
cases:
  - {name: booleans, dims: {axes: [261]}, dtypes: [bool]}

  # Each is true but the zeros, though it may not survive a cast to an integer, or a product.
  - name: truth_of_floats
    inputs:
      x:
        data: [
          0, 0, 0, 0, 0, 0, 0, 0, 0,
          -0.0, -0.0, -0.0, -0.0, -0.0, -0.0, -0.0, -0.0, -0.0,
          1, 1, 1, 1, 1, 1, 1, 1, 1,
          -1, -1, -1, -1, -1, -1, -1, -1, -1,
          0.25, 0.25, 0.25, 0.25, 0.25, 0.25, 0.25, 0.25, 0.25,
          1e-4, 1e-4, 1e-4, 1e-4, 1e-4, 1e-4, 1e-4, 1e-4, 1e-4,
          256, 256, 256, 256, 256, 256, 256, 256, 256,
          .inf, .inf, .inf, .inf, .inf, .inf, .inf, .inf, .inf,
          .nan, .nan, .nan, .nan, .nan, .nan, .nan, .nan, .nan,
        ]
      y:
        data: [
          0, -0.0, 1, -1, 0.25, 1e-4, 256, .inf, .nan,
          0, -0.0, 1, -1, 0.25, 1e-4, 256, .inf, .nan,
          0, -0.0, 1, -1, 0.25, 1e-4, 256, .inf, .nan,
          0, -0.0, 1, -1, 0.25, 1e-4, 256, .inf, .nan,
          0, -0.0, 1, -1, 0.25, 1e-4, 256, .inf, .nan,
          0, -0.0, 1, -1, 0.25, 1e-4, 256, .inf, .nan,
          0, -0.0, 1, -1, 0.25, 1e-4, 256, .inf, .nan,
          0, -0.0, 1, -1, 0.25, 1e-4, 256, .inf, .nan,
          0, -0.0, 1, -1, 0.25, 1e-4, 256, .inf, .nan,
        ]
    dtypes: [float64, float32, float16, bfloat16]
    tags: [quick]
