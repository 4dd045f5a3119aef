op: silu
summary: Sigmoid linear unit, also called swish.
meaning: |
  out = x * sigmoid(x)

  At -inf it is not defined: the formula gives NaN, and its limit is 0.
reference: opcheck.reference.linear_units:silu
dims:
  ...: {default: [3, 5], rank: [0, 4], range: [1, 33], model: [[72, 3072], [1100, 14336]]}
inputs:
  # The cases add NaN and +inf, which have an answer.
  x: {shape: [...], finite: true}
outputs:
  out: {like: x}
dtypes: [float64, float32, float16, bfloat16]
tolerance:
  # A sigmoid may be off by two or three roundings of 1 until it saturates, and x multiplies that.
  floor: max(1, min(max(abs(x)), 40) / 3)
