# The first operand of an op of two or three. The others have its shape unless a case gives them their own.
dims:
  axes:
    default: [3, 23]
    rank: [0, 4]
    range: [1, 33]
    edges: [[], [7], [2, 8], [33, 1], [2, 3, 2, 5], [129]]
    model: [[72, 768], [1100, 4096]]
inputs:
  x: {shape: [...axes]}
# A case with `max_dtypes` takes the first of these.
dtypes: [float32, bfloat16, float64, float16, int64, int32, int16, int8, uint8, bool]
