# For a sum, which must not stay in the dtype of x, nor pass through a float.
cases:
  - name: beyond_the_dtype
    inputs: {x: {shape: [2, 300], uniform: [2e9, 3e9]}}
    dtypes: [int32, int16, int8, uint8, bool]
    tags: [quick]

  - name: beyond_float64
    inputs: {x: {data: [[9007199254740993, 2, -4], [4611686018427387905, -9007199254740995, 4]]}}
    dtypes: [int64]
    tags: [quick]

  # Each element is converted first: 0.9 counts as 0.
  - name: converted_first
    inputs: {x: {data: [[0.9, 0.9, 0.9, 2.5], [-1.5, 1.5, -0.75, -1.75]]}}
    matrix: {out_dtype: [int64, int32, int16, int8]}
    dtypes: [float32]
    grad: false
    tags: [quick]

  - name: converted_to_unsigned
    inputs: {x: {data: [[0.9, 0.9, 2.5], [100.5, 120, 90]]}}
    attrs: {out_dtype: uint8}
    dtypes: [float32]
    grad: false
    tags: [quick]

  - name: narrow_result
    inputs: {x: {shape: [2, 40], uniform: [50, 120]}}
    attrs: {out_dtype: int8}
    dtypes: [int8, int64]
    tags: [quick]
