edges: sampled
cases:
  - {name: every_dtype, tags: [quick]}

  - {name: every_layout, dtypes: [float32, int8], tags: [model]}

  # Arithmetic in place of a copy changes these, or spreads them.
  - name: special_values
    inputs:
      x:
        data: -0.0
        set: [{at: first, value: .nan}, {at: middle, value: .inf}, {at: last, value: -.inf}]
    grad: false
    tags: [quick]

  - name: beyond_53_bits
    inputs: {x: {data: -9007199254740995, set: [{at: middle, value: 9223372036854775807}]}}
    dtypes: [int64]
    tags: [quick]
