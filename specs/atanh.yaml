op: atanh
extends: unary_real
summary: Inverse hyperbolic tangent.
meaning: |
  out = log((1 + x) / (1 - x)) / 2

  It is infinite at -1 and 1, and NaN beyond them. It keeps its digits where x is
  small. A zero keeps its sign.
reference: opcheck.reference.unary:atanh
inputs: {x: {uniform: [-0.95, 0.95]}}
