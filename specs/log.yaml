op: log
extends: unary_real
summary: Natural logarithm.
meaning: |
  Either zero gives -inf, and a negative x gives NaN.
reference: opcheck.reference.unary:log
inputs: {x: {uniform: [0.1, 8]}}
