extends: unary_integers
cases:
  - {name: usual, dims: {...: [259]}, dtypes: [float64, float32, float16, bfloat16]}

  - name: extremes
    inputs:
      x:
        data: [
          .nan, .inf, -.inf, 0, 1e-300, 2e-38, 1e-7, -1e-7, 1, -1,
          # Ties, and for each dtype the last number below the first tie.
          0.5, -0.5, 1.5, -1.5, 2.5, -2.5, 3.5, -3.5, 126.5, 1022.5, -1023.5, 8388606.5, -8388607.5,
          4503599627370494.5, 0.498046875, 0.499755859375, 0.4999999701976776, -0.4999999701976776,
          0.49999999999999994, 0.9999999403953552, 1.0000000000000002,
          # Odd numbers to which 0.5 cannot be added, and numbers that no integer dtype holds.
          129, 1025, 8388609, -8388609, 4503599627370497, 65504, -65504, 3e9, -3e9, 1e19, -1e19,
          3e38, -3e38, 1.7e308, -1.7e308,
          .inf, -.inf, .nan,
        ]
    grad: false
    tags: [quick]
