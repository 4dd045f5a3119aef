extends: unary
cases:
  - {name: usual, dims: {...: [259]}, dtypes: &floats [float64, float32, float16, bfloat16]}

  # A derived allowance takes x for a rounded number, and gives no verdict near overflow. Here x is
  # taken as it is, and each result must have its leading digits or be a flushed subnormal.
  - name: extremes
    inputs:
      x:
        data: [
          .nan, .inf, -.inf, 0, -0.0,
          # Where domains end, and beside that.
          1, -1, 0.9921875, -0.9921875, 1.0078125, -1.0078125, 0.5, -0.5, 2, -2,
          # Formulas cancel here, and squares underflow.
          0.03, -0.03, 1e-3, -1e-3, 1e-4, -1e-4, 3e-6, -3e-6, 1e-10, -1e-10, 1e-25, -1e-25, 1e-36,
          1e-200, -1e-200,
          # For each dtype: exp is still finite, and then not even half of it is.
          11, -11, 12, -12, 88.5, -88.5, 90, -90, 709, -709, 711, -711,
          # Curves level off, and exp is about to underflow.
          4, -4, 6, -6, 9, -9, 17, -17, 21, -21, 45, -45, -87, -104, -708, -746,
          # Squares overflow, and an angle needs ever more digits of pi.
          300, -300, 5000, -5000, 60000, -60000, 131000, 1e7, -3e9, 1e15, 1e20, -1e20, 3e38, -3e38,
          1e160, -1e160, 1.7e308,
          .nan, .inf, -.inf, 0,
        ]
    grad: false
    tags: [quick]
    tolerance:
      float64: {rtol: 5e-13, atol: 2.3e-308}
      float32: {rtol: 3e-5, atol: 1.2e-38}
      float16: {rtol: 1e-2, atol: 6.2e-5}
      bfloat16: {rtol: 6e-2, atol: 1.2e-38}

  # One value in each row, so that large results do not widen the allowance of small ones.
  - name: near_zero
    inputs: {x: {shape: [35, 1], uniform: [-0.01, 0.01]}}
    dtypes: *floats
    tags: [quick]
