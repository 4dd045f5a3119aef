# An op that only moves data, or writes a given number.
dtypes: [float64, float32, float16, bfloat16, int64, int32, int16, int8, uint8, bool]
tolerance: {exact: true}
