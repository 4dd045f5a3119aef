# An op on each element of one tensor.
dims:
  ...:
    default: [3, 23]
    rank: [0, 4]
    range: [1, 33]
    edges: [[], [1], [129], [2, 3, 2, 5]]
    model: [[72, 1536], [300, 4096]]
inputs:
  x: {shape: [...], uniform: [-4, 4]}
outputs:
  out: {like: x}
dtypes: [float64, float32, float16, bfloat16]
