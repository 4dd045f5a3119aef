op: log2
extends: unary_real
summary: Logarithm to base 2.
meaning: |
  Either zero gives -inf, and a negative x gives NaN.
reference: opcheck.reference.unary:log2
inputs: {x: {uniform: [0.1, 8]}}
