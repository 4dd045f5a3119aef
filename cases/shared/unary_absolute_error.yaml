# For an op that levels off, and whose small results may have the error of a number near 1.
extends: [unary_real, unary_saturating]
cases:
  - name: extremes
    inputs:
      x:
        data: [.nan, .inf, -.inf, 0, -0.0, 1e-200, 2e-38, -1e-10, 3, -3, 4, -4, 6, -6, 9, -9, 12, -12,
          17, -17, 25, -25, 90, -90, 711, -711, 60000, -60000, 1e20, -1e20, 3e38, -3e38, 1.7e308,
          -1.7e308, .nan, .inf, -.inf]
    grad: false
    tags: [quick]
