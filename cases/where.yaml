op: where
edges: sampled
cases:
  - {name: row_and_column, dims: {axes: [37, 37], y_axes: [37], condition_axes: [37, 1]}, max_dtypes: 1}
  - {name: column_and_no_axes, dims: {axes: [5, 37], y_axes: [5, 1], condition_axes: []}, max_dtypes: 2, tags: [quick]}
  - {name: no_axes_and_row, dims: {axes: [5, 37], y_axes: [], condition_axes: [37]}, max_dtypes: 1, tags: [quick]}
  - {name: empty, dims: {axes: [0, 3], y_axes: [1, 3], condition_axes: [3]}, max_dtypes: 1, tags: [quick]}
  - {name: broadcast_over_tiles, dims: {axes: [2, 4, 32, 64], y_axes: [2, 1, 32, 64], condition_axes: [64]}, max_dtypes: 1, tags: [quick]}
  - {name: broadcast_past_16_bits, dims: {axes: [2, 66001], y_axes: [2, 1], condition_axes: [66001]}, grad: false, max_dtypes: 1, tags: [quick]}
  - {name: model_sized_broadcast, dims: {axes: [4, 275, 1536], y_axes: [1536], condition_axes: [4, 275, 1]}, max_dtypes: 1, tags: [deep, quick]}
  - {name: shapes_differ, dims: {axes: [3, 4], y_axes: [4, 3], condition_axes: [3, 4]}, raises: true, max_dtypes: 1}
  - {name: all_three_repeat, dims: {axes: [2, 1, 1, 3], y_axes: [4, 1, 1], condition_axes: [5, 1]}, max_dtypes: 1}
  - {name: x_has_no_axes, dims: {axes: [], y_axes: [37], condition_axes: [3, 37]}, max_dtypes: 1, tags: [quick]}

  # A kernel that multiplies by the mask lets the other side's NaN through, and loses the sign of a zero.
  - name: nonfinite_pairs
    inputs:
      x:
        data: [
          0, 0, 0, 0, 0, 0, 0, 0, 0,
          -0.0, -0.0, -0.0, -0.0, -0.0, -0.0, -0.0, -0.0, -0.0,
          1, 1, 1, 1, 1, 1, 1, 1, 1,
          -1, -1, -1, -1, -1, -1, -1, -1, -1,
          2, 2, 2, 2, 2, 2, 2, 2, 2,
          -3, -3, -3, -3, -3, -3, -3, -3, -3,
          .inf, .inf, .inf, .inf, .inf, .inf, .inf, .inf, .inf,
          -.inf, -.inf, -.inf, -.inf, -.inf, -.inf, -.inf, -.inf, -.inf,
          .nan, .nan, .nan, .nan, .nan, .nan, .nan, .nan, .nan,
        ]
      y:
        data: [
          0, -0.0, 1, -1, 2, -3, .inf, -.inf, .nan,
          0, -0.0, 1, -1, 2, -3, .inf, -.inf, .nan,
          0, -0.0, 1, -1, 2, -3, .inf, -.inf, .nan,
          0, -0.0, 1, -1, 2, -3, .inf, -.inf, .nan,
          0, -0.0, 1, -1, 2, -3, .inf, -.inf, .nan,
          0, -0.0, 1, -1, 2, -3, .inf, -.inf, .nan,
          0, -0.0, 1, -1, 2, -3, .inf, -.inf, .nan,
          0, -0.0, 1, -1, 2, -3, .inf, -.inf, .nan,
          0, -0.0, 1, -1, 2, -3, .inf, -.inf, .nan,
        ]
    grad: false
    dtypes: [float64, float32, float16, bfloat16]
    tags: [quick]

  # An attention mask.
  - name: masked_scores
    dims: {axes: [2, 3, 16, 29], condition_axes: [2, 1, 16, 29]}
    attrs: {y_scalar: -.inf}
    grad: false
    dtypes: [bfloat16, float32]
    tags: [quick]

  - {name: two_floats, attrs: {x_scalar: 1, y_scalar: 0.3}, dtypes: [float32], tags: [quick]}
  - {name: two_integers, attrs: {x_scalar: 9007199254740993, y_scalar: -1}, dtypes: [int64], tags: [quick]}
  - {name: precise_scalar, attrs: {y_scalar: 0.3}, dtypes: [float64], tags: [quick]}
  - {name: booleans, dtypes: [bool], tags: [quick]}

  - name: beyond_53_bits
    inputs: {x: {shape: [23], data: 9007199254740993}, y: {data: -9223372036854775807}}
    dtypes: [int64]
    tags: [quick]

  - name: float64_without_axes
    inputs: {y: {dtype: float64, shape: [], data: 0.75}}
    dtypes: [bfloat16, int32]
    tags: [quick]

  - name: int8_and_uint8
    inputs: {x: {integers: [0, 256]}, y: {dtype: int8}}
    dtypes: [uint8]
    tags: [quick]
