cases:
  - name: alpha_and_scalar
    attrs: {alpha: 3, y_scalar: 5}
    dtypes: [float32, int32]
    tags: [quick]

  - {name: precise_alpha, attrs: {alpha: 0.3}, dims: {y_axes: [23]}, dtypes: [float64], tags: [quick]}

  - name: alpha_beyond_53_bits
    attrs: {alpha: 9007199254740993}
    dtypes: [int64]
    tags: [quick]
