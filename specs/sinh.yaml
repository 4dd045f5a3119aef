op: sinh
extends: unary_real
summary: Hyperbolic sine.
meaning: |
  out = (exp(x) - exp(-x)) / 2

  It keeps its digits where x is small, and is finite wherever the result fits, even
  if exp(x) does not. A zero keeps its sign.
reference: opcheck.reference.unary:sinh
