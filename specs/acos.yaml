op: acos
extends: unary_real
summary: Inverse cosine.
meaning: |
  out lies from 0 to pi. It is NaN where abs(x) > 1.
reference: opcheck.reference.unary:acos
inputs: {x: {uniform: [-0.95, 0.95]}}
