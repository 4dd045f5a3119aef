op: log1p
extends: unary_real
summary: The natural logarithm of one more than x.
meaning: |
  out = log(1 + x)

  It keeps its digits where x is small. It is -inf at -1, and NaN below that.
  A zero keeps its sign.
reference: opcheck.reference.unary:log1p
inputs: {x: {uniform: [-0.9, 4]}}
