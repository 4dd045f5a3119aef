op: cosh
extends: unary_real
summary: Hyperbolic cosine.
meaning: |
  out = (exp(x) + exp(-x)) / 2

  It is finite wherever the result fits, even if exp(x) does not.
reference: opcheck.reference.unary:cosh
