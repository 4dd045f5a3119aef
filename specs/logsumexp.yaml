op: logsumexp
summary: Logarithm of the sum of exponentials along one axis.
meaning: |
  out = log(sum of exp(x))

  It is finite even where exp(x) is out of range. NaN propagates. An element of
  -inf adds nothing, so a row of them gives -inf; one of +inf gives +inf.

  A negative axis counts from the end. With keepdims it stays, with size 1.
reference: opcheck.reference.softmax:logsumexp
dims:
  ...: {default: [2, 3, 5], rank: [1, 4], range: [1, 33], model: [[72, 256], [72, 1536], [1100, 4096], [72, 128256]]}
inputs:
  x: {shape: [...], maskable: true}
attrs:
  axis: {type: int, default: -1, range: [-4, 3], edges: [0, 1, -2]}
  keepdims: {type: bool, default: false}
outputs:
  out: {shape: ["...reduced(shape(x), axis, keepdims)"]}
where:
  - -rank(x) <= axis < rank(x)
dtypes: [float64, float32, float16, bfloat16]
tolerance:
  floor: 1
  # A backward pass may take exp(x - out), where out has been rounded.
  grad_floor: max(abs(out)) / 4
