op: isin
summary: Whether each element is among the test elements.
meaning: |
  out[...] = any(x[...] == test_elements), or the opposite with invert

  test_elements may have any shape, may repeat values, and may be empty. As for
  ==, NaN is never found, and -0 and 0 are the same.
reference: opcheck.reference.membership:isin
dims:
  ...: {default: [3, 23], rank: [0, 3], range: [1, 33], edges: [[], [129]], model: [[72, 1536]]}
  tests: {default: [5], rank: [0, 2], range: [1, 33], edges: [[], [1], [65], [3, 4]]}
inputs:
  x: {shape: [...], integers: [0, 40], differentiable: false}
  test_elements: {shape: [...tests], integers: [0, 40], differentiable: false}
attrs:
  invert: {type: bool, default: false}
outputs:
  out: {shape: [...], dtype: bool}
dtypes: [float64, float32, float16, bfloat16, int64, int32, int16, int8, uint8]
