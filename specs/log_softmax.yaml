op: log_softmax
summary: Logarithm of the softmax along one axis.
meaning: |
  out = x - log(sum of exp(x))

  It is finite even where the softmax rounds to 0. An element of -inf stays -inf,
  and a NaN fills its row. A row with +inf, or with nothing but -inf, is not
  defined.

  A negative axis counts from the end.
reference: opcheck.reference.softmax:log_softmax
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
tolerance:
  # A kernel may subtract a rounded logsumexp, which is about as large as the largest x.
  floor: max(1, abs(max(x)) / 4)
