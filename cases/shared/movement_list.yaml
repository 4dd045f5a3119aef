edges: sampled
cases:
  - {name: every_dtype, tags: [quick]}

  - {name: every_layout, dtypes: [float32, int8], tags: [model]}

  # Arithmetic in place of a copy changes these, or spreads them.
  - name: special_values
    inputs:
      xs:
        data: -0.0
        set: [{at: first, value: .nan}, {at: middle, value: .inf}, {at: last, value: -.inf}]
    grad: false
    tags: [quick]

  - name: beyond_53_bits
    inputs: {xs: {data: -9007199254740995, set: [{at: middle, value: 9223372036854775807}]}}
    dtypes: [int64]
    tags: [quick]

  # Kernels take their tensors in batches of 64 or 128.
  - {name: many, dims: {K: 131, ...: [2, 3]}, attrs: {axis: 1}, dtypes: [float32], grad: false, tags: [quick]}

  - {name: empty, dims: {...: [0, 3]}, matrix: {axis: [0, 1]}, dtypes: [float32], tags: [quick]}
