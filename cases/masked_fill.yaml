op: masked_fill
extends: indexing_wider_mask
cases:
  # As attention hides its scores.
  - name: scores
    inputs: {x: {shape: [2, 3, 9, 19]}, mask: {shape: [2, 1, 9, 19], data: false, set: [{at: [1, null, null, [7, 19]], value: 1}]}}
    matrix: {value: [-.inf, -65504]}
    dtypes: [float32, float16]
    tags: [quick]

  - {name: inexact_value, attrs: {value: 0.1}, dtypes: [float64, bfloat16], tags: [quick]}
  - {name: large_value, attrs: {value: 9007199254740993}, dtypes: [int64], tags: [quick]}
  - {name: fraction, attrs: {value: -2.75}, dtypes: [int32, bool], tags: [quick]}
