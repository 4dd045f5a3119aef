# An op along some axes of one tensor.
dims:
  ...:
    default: [2, 3, 5]
    rank: [0, 4]
    range: [1, 33]
    edges: [[], [129], [33, 1], [2, 3, 2, 17]]
    model: [[72, 256], [72, 1536]]
inputs:
  x: {shape: [...]}
dtypes: [float64, float32, float16, bfloat16, int64, int32, int16, int8, uint8, bool]
