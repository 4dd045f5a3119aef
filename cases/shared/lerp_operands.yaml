edges: sampled
cases:
  - {name: row_and_column, dims: {axes: [37, 37], end_axes: [37], weight_axes: [37, 1]}, max_dtypes: 1}
  - {name: column_and_no_axes, dims: {axes: [5, 37], end_axes: [5, 1], weight_axes: []}, max_dtypes: 2, tags: [quick]}
  - {name: no_axes_and_row, dims: {axes: [5, 37], end_axes: [], weight_axes: [37]}, max_dtypes: 1, tags: [quick]}
  - {name: empty, dims: {axes: [0, 3], end_axes: [1, 3], weight_axes: [3]}, max_dtypes: 1, tags: [quick]}
  - {name: broadcast_over_tiles, dims: {axes: [2, 4, 32, 64], end_axes: [2, 1, 32, 64], weight_axes: [64]}, max_dtypes: 1, tags: [quick]}
  - {name: broadcast_past_16_bits, dims: {axes: [2, 66001], end_axes: [2, 1], weight_axes: [66001]}, grad: false, max_dtypes: 1, tags: [quick]}
  - {name: model_sized_broadcast, dims: {axes: [4, 275, 1536], end_axes: [1536], weight_axes: [4, 275, 1]}, max_dtypes: 1, tags: [deep, quick]}
  - {name: shapes_differ, dims: {axes: [3, 4], end_axes: [4, 3], weight_axes: [3, 4]}, raises: true, max_dtypes: 1}

  # torch changes its formula at a weight of 0.5.
  - name: scalar_weight
    matrix: {weight_scalar: [0, 0.3, 0.9, 1, -2]}
    dtypes: [float64, float32, bfloat16, float16]
    max_dtypes: 1
    tags: [quick]

  - name: nan
    inputs:
      x: {set: [{at: first, value: .nan}]}
      end: {set: [{at: middle, value: .nan}]}
      weight: {set: [{at: last, value: .nan}]}
    grad: false
    dtypes: [float32, bfloat16]
    tags: [quick]

  - name: float32_weight
    inputs: {weight: {dtype: float32, shape: []}}
    dtypes: [bfloat16]
    tags: [quick]
