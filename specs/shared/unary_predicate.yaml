# A test of each element.
extends: unary
inputs:
  x: {differentiable: false}
outputs:
  out: {dtype: bool}
dtypes: [float64, float32, float16, bfloat16, int64, int32, int16, int8, uint8, bool]
