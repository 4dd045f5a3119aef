op: softmax
summary: Softmax along one axis.
meaning: |
  out = exp(x) / sum of exp(x)

  It is finite even where exp(x) is out of range. An element of -inf gets 0, and
  a NaN fills its row. A row with +inf, or with nothing but -inf, is not defined.

  A negative axis counts from the end.
reference: opcheck.reference.softmax:softmax
dims:
  ...: {default: [2, 3, 5], rank: [1, 4], range: [1, 33], model: [[72, 256], [72, 1536], [1100, 4096], [72, 128256]]}
inputs:
  # The cases add NaN and -inf, which have an answer.
  x: {shape: [...], finite: true, maskable: true}
attrs:
  axis: {type: int, default: -1, range: [-4, 3], edges: [0, 1, -2]}
outputs:
  out: {like: x}
where:
  - -rank(x) <= axis < rank(x)
dtypes: [float64, float32, float16, bfloat16]
