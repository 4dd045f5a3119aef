# A function whose result needs no rounding, and has the dtype of x.
extends: unary
dtypes: [float64, float32, float16, bfloat16, int64, int32, int16, int8, uint8]
tolerance: {exact: true}
