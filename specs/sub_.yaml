op: sub_
extends: binary_in_place
summary: The in-place form of sub.
meaning: |
  x = x - alpha * y

  As `sub`, but y broadcasts to the shape of x, and the result gets the dtype of x. It
  cannot be of a higher kind than x, so an integer x takes no float.
reference: opcheck.reference.binary:sub_
inputs:
  y: {dtype: [T, float32, bfloat16, float64, float16, int64, int32, int16, int8, uint8]}
attrs:
  alpha: {type: number, default: 1, added: true, edges: [2, -0.75]}
dtypes: [float32, bfloat16, float64, float16, int64, int32, int16, int8, uint8]
dtypes_where:
  - kind(x, y, y_scalar, alpha) == kind(x)
  - kind(y_scalar) != 'bool'
