# A function of a real number. Integers and booleans stand for their values, and give float32.
extends: unary
outputs:
  out: {dtype: "float32 if x in (int64, int32, int16, int8, uint8, bool) else T"}
dtypes: [float64, float32, float16, bfloat16, int64, int32, int16, int8, uint8, bool]
