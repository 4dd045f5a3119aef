op: sign
extends: unary_exact
summary: -1, 0 or 1, by the sign of x.
meaning: |
  A zero gives a zero of either sign. NaN is not defined: torch gives 0, and NumPy
  gives NaN. The gradient is 0.
reference: opcheck.reference.unary:sign
inputs: {x: {finite: true}}
dtypes: [float64, float32, float16, bfloat16, int64, int32, int16, int8, uint8, bool]
