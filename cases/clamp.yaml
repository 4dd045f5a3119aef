op: clamp
edges: sampled
cases:
  - {name: row_and_column, dims: {axes: [37, 37], min_axes: [37], max_axes: [37, 1]}, inputs: {min: {}, max: {}}, max_dtypes: 1}
  - {name: column_and_no_axes, dims: {axes: [5, 37], min_axes: [5, 1], max_axes: []}, inputs: {min: {}, max: {}}, max_dtypes: 2, tags: [quick]}
  - {name: no_axes_and_row, dims: {axes: [5, 37], min_axes: [], max_axes: [37]}, inputs: {min: {}, max: {}}, max_dtypes: 1, tags: [quick]}
  - {name: empty, dims: {axes: [0, 3], min_axes: [1, 3], max_axes: [3]}, inputs: {min: {}, max: {}}, max_dtypes: 1, tags: [quick]}
  - {name: broadcast_over_tiles, dims: {axes: [2, 4, 32, 64], min_axes: [2, 1, 32, 64], max_axes: [64]}, inputs: {min: {}, max: {}}, max_dtypes: 1, tags: [quick]}
  - {name: broadcast_past_16_bits, dims: {axes: [2, 66001], min_axes: [2, 1], max_axes: [66001]}, inputs: {min: {}, max: {}}, grad: false, max_dtypes: 1, tags: [quick]}
  - {name: model_sized_broadcast, dims: {axes: [4, 275, 1536], min_axes: [1536], max_axes: [4, 275, 1]}, inputs: {min: {}, max: {}}, max_dtypes: 1, tags: [deep, quick]}
  - {name: shapes_differ, dims: {axes: [3, 4], min_axes: [4, 3], max_axes: [3, 4]}, inputs: {min: {}, max: {}}, raises: true, max_dtypes: 1}
  - {name: all_three_repeat, dims: {axes: [2, 1, 1, 3], min_axes: [4, 1, 1], max_axes: [5, 1]}, inputs: {min: {}, max: {}}, max_dtypes: 1}
  - {name: x_has_no_axes, dims: {axes: [], min_axes: [37], max_axes: [3, 37]}, inputs: {min: {}, max: {}}, max_dtypes: 1, tags: [quick]}

  - name: scalar_bounds
    attrs: {min_scalar: -1, max_scalar: 2}
    dtypes: [float64, float32, float16, bfloat16, int32, int8]
    tags: [quick]

  - {name: crossed_scalars, attrs: {min_scalar: 2, max_scalar: -1}, dtypes: [float32, int64], tags: [quick]}
  - {name: inexact_scalars, attrs: {min_scalar: -0.3, max_scalar: 1.3}, dtypes: [float64, bfloat16, int32], tags: [quick]}

  - name: on_the_scalars
    inputs: {x: {shape: [23], integers: [-2, 3]}}
    attrs: {min_scalar: -1, max_scalar: 1}
    dtypes: [float32]
    tags: [quick]

  - name: on_the_tensors
    inputs: {x: {shape: [15], integers: [-2, 3]}, min: {integers: [-2, 0]}, max: {integers: [0, 2]}}
    dtypes: [float32]
    tags: [quick]

  - name: equal_bounds
    inputs: {x: {data: [-1, 0, 2, 5]}, min: {data: [1, -1, 1, 3]}, max: {data: [1, 1, 1, 4]}}
    dtypes: [float32]
    tags: [quick]

  - name: scalars_past_16_bits
    dims: {axes: [66001]}
    attrs: {min_scalar: 0, max_scalar: 6}
    grad: false
    dtypes: [bfloat16, float32, float16]
    max_dtypes: 1
    tags: [quick]

  - name: nonfinite_x
    inputs: {x: {set: [{at: [null, 0], value: .nan}, {at: [null, 1], value: .inf}, {at: [null, 2], value: -.inf}, {at: last, value: .nan}]}}
    attrs: {min_scalar: -1}
    matrix: {max_scalar: [2, null]}
    grad: false
    dtypes: [float32, bfloat16]
    tags: [quick]

  - name: nonfinite_bounds
    inputs:
      min:
        data: [
          -2, -2, -2, -2, -2, -2,
          1, 1, 1, 1, 1, 1,
          3, 3, 3, 3, 3, 3,
          .inf, .inf, .inf, .inf, .inf, .inf,
          -.inf, -.inf, -.inf, -.inf, -.inf, -.inf,
          .nan, .nan, .nan, .nan, .nan, .nan,
        ]
      max:
        data: [
          -2, 1, 3, .inf, -.inf, .nan,
          -2, 1, 3, .inf, -.inf, .nan,
          -2, 1, 3, .inf, -.inf, .nan,
          -2, 1, 3, .inf, -.inf, .nan,
          -2, 1, 3, .inf, -.inf, .nan,
          -2, 1, 3, .inf, -.inf, .nan,
        ]
      x: {shape: [3, 36]}
    grad: false
    dtypes: [float64, float32, float16, bfloat16]
    tags: [quick]

  - {name: nan_scalar, attrs: {min_scalar: .nan, max_scalar: 2}, grad: false, dtypes: [float32], tags: [quick]}

  - name: beyond_53_bits
    inputs: {x: {data: [9007199254740992, 9007199254740995, 9007199254741000, -1]}}
    attrs: {min_scalar: 9007199254740993, max_scalar: 9007199254740997}
    dtypes: [int64]
    tags: [quick]
