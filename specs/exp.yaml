op: exp
extends: unary_real
summary: Exponential.
meaning: |
  out = e^x

  What is too large for the dtype becomes inf, and -inf gives 0.
reference: opcheck.reference.unary:exp
