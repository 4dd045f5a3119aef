op: swiglu
summary: One tensor gated by the SiLU of another.
meaning: |
  out = gate * sigmoid(gate) * up

  Both inputs have one shape. A gate of -inf is not defined: the formula gives
  NaN, and its limit is 0.
reference: opcheck.reference.linear_units:swiglu
dims:
  ...: {default: [3, 5], rank: [0, 4], range: [1, 33], model: [[72, 3072], [1100, 14336]]}
inputs:
  # The cases add NaN and +inf, which have an answer.
  gate: {shape: [...], finite: true}
  up: {shape: [...]}
outputs:
  out: {like: gate}
dtypes: [float64, float32, float16, bfloat16]
tolerance:
  # A sigmoid may be off by two or three roundings of 1 until it saturates; both inputs scale that.
  floor: max(1, min(max(abs(gate)), 40) / 3 * max(abs(up)))
