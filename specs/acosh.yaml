op: acosh
extends: unary_real
summary: Inverse hyperbolic cosine.
meaning: |
  out = log(x + sqrt(x^2 - 1))

  It is NaN where x < 1, and finite where only x^2 overflows.
reference: opcheck.reference.unary:acosh
inputs: {x: {uniform: [1.1, 8]}}
