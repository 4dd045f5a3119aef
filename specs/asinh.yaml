op: asinh
extends: unary_real
summary: Inverse hyperbolic sine.
meaning: |
  out = log(x + sqrt(x^2 + 1))

  It keeps its digits where x is small or negative, and is finite where only x^2
  overflows. A zero keeps its sign.
reference: opcheck.reference.unary:asinh
