op: sub
extends: binary_either_scalar
summary: The difference of two operands.
meaning: |
  out = x - alpha * y

  The operands broadcast, and out has their promoted dtype. None of them is a boolean.
  Integers wrap around. alpha and a scalar operand may be rounded to the dtype of out
  first, so they must be within its range. `rsub(y, 2)` is this op with x_scalar = 2.
reference: opcheck.reference.binary:sub
inputs:
  y: {dtype: [T, float32, bfloat16, float64, float16, int64, int32, int16, int8, uint8]}
attrs:
  alpha: {type: number, default: 1, added: true, edges: [2, -0.75]}
dtypes: [float32, bfloat16, float64, float16, int64, int32, int16, int8, uint8]
dtypes_where:
  - "'bool' not in (kind(x_scalar), kind(y_scalar))"
  - kind(alpha) == 'int' or kind(x, y, x_scalar, y_scalar) == 'float'
