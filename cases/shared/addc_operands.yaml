edges: sampled
cases:
  - {name: row_and_column, dims: {axes: [37, 37], axes1: [37], axes2: [37, 1]}, max_dtypes: 1}
  - {name: column_and_no_axes, dims: {axes: [5, 37], axes1: [5, 1], axes2: []}, max_dtypes: 2, tags: [quick]}
  - {name: no_axes_and_row, dims: {axes: [5, 37], axes1: [], axes2: [37]}, max_dtypes: 1, tags: [quick]}
  - {name: empty, dims: {axes: [0, 3], axes1: [1, 3], axes2: [3]}, max_dtypes: 1, tags: [quick]}
  - {name: broadcast_over_tiles, dims: {axes: [2, 4, 32, 64], axes1: [2, 1, 32, 64], axes2: [64]}, max_dtypes: 1, tags: [quick]}
  - {name: broadcast_past_16_bits, dims: {axes: [2, 66001], axes1: [2, 1], axes2: [66001]}, grad: false, max_dtypes: 1, tags: [quick]}
  - {name: model_sized_broadcast, dims: {axes: [4, 275, 1536], axes1: [1536], axes2: [4, 275, 1]}, max_dtypes: 1, tags: [deep, quick]}
  - {name: shapes_differ, dims: {axes: [3, 4], axes1: [4, 3], axes2: [3, 4]}, raises: true, max_dtypes: 1}

  - {name: precise_value, attrs: {value: 0.3}, dtypes: [float64], tags: [quick]}

  - name: nonfinite_pairs
    inputs:
      tensor1:
        data: [
          0, 0, 0, 0, 0, 0,
          1, 1, 1, 1, 1, 1,
          -2, -2, -2, -2, -2, -2,
          .inf, .inf, .inf, .inf, .inf, .inf,
          -.inf, -.inf, -.inf, -.inf, -.inf, -.inf,
          .nan, .nan, .nan, .nan, .nan, .nan,
        ]
      tensor2:
        data: [
          0, 1, -2, .inf, -.inf, .nan,
          0, 1, -2, .inf, -.inf, .nan,
          0, 1, -2, .inf, -.inf, .nan,
          0, 1, -2, .inf, -.inf, .nan,
          0, 1, -2, .inf, -.inf, .nan,
          0, 1, -2, .inf, -.inf, .nan,
        ]
      x: {shape: [3, 36]}
    grad: false
    dtypes: [float32, bfloat16]
    tags: [quick]

  # A float32 state beside half-type gradients.
  - name: narrower_terms
    inputs: {tensor1: {dtype: bfloat16}, tensor2: {dtype: bfloat16}}
    grad: false
    dtypes: [float32]
    tags: [quick]
