extends: reductions_axes
cases:
  - {name: empty_axis, inputs: {x: {shape: [3, 0]}}, attrs: {axes: [1]}, dtypes: [bool], tags: [quick]}

  - name: mixed_rows
    inputs: {x: {shape: [67, 2], integers: [0, 2]}}
    attrs: {axes: [1]}
    dtypes: [bool, uint8]

  # None of these is false, although they cancel, or vanish in a narrower dtype.
  - name: odd_floats
    inputs: {x: {data: [[.nan, .nan], [1, -1], [0.25, 0.5], [1e-30, 1e-30], [.inf, -.inf], [-0.0, 0], [0, .nan]]}}
    attrs: {axes: [1]}
    dtypes: [float64, float32, float16, bfloat16]
    tags: [quick]

  - name: odd_integers
    inputs: {x: {data: [[256, 65536], [4294967296, 4294967296], [1, -1], [1, 2], [0, 0], [0, -2]]}}
    attrs: {axes: [1]}
    dtypes: [int64]
    tags: [quick]

  # A count in 8 bits comes back to 0.
  - {name: many_true, inputs: {x: {shape: [512], data: 1}}, dtypes: [bool, uint8], tags: [quick]}
  - {name: many_false, inputs: {x: {shape: [512], data: 0}}, dtypes: [bool], tags: [quick]}
