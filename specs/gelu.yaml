op: gelu
summary: Gaussian error linear unit.
meaning: |
  out = x * (1 + erf(x / sqrt(2))) / 2

  With approximate:

      out = x * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x^3))) / 2

  At -inf it is not defined: the formula gives NaN, and its limit is 0.
reference: opcheck.reference.linear_units:gelu
dims:
  ...: {default: [3, 5], rank: [0, 4], range: [1, 33], model: [[72, 3072], [1100, 14336]]}
inputs:
  # The cases add NaN and +inf, which have an answer.
  x: {shape: [...], finite: true}
attrs:
  approximate: {type: bool, default: false}
outputs:
  out: {like: x}
dtypes: [float64, float32, float16, bfloat16]
tolerance:
  floor: 1
  # With the usual vector code for erf, torch's too, out is off by 19 roundings of 1 near x = -3.
  growth: 1 if approximate else 14
  # Where tanh saturates, the gradient multiplies its last few bits by about 8.
  grad_floor: 4 if approximate else 0
