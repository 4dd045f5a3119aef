# An op that reads or writes some elements of x.
dims:
  ...:
    default: [4, 5, 6]
    rank: [0, 4]
    range: [1, 17]
    edges: [[], [129], [33, 1], [2, 3, 2, 17]]
    model: [[72, 256]]
inputs:
  x: {shape: [...]}
dtypes: [float64, float32, float16, bfloat16, int64, int32, int16, int8, uint8, bool]
