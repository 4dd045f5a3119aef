op: tanh
extends: unary_real
summary: Hyperbolic tangent.
meaning: |
  out = (exp(x) - exp(-x)) / (exp(x) + exp(-x))

  It keeps its digits where x is small, and reaches -1 and 1 where it is large.
  A zero keeps its sign.
reference: opcheck.reference.unary:tanh
