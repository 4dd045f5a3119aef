op: log10
extends: unary_real
summary: Logarithm to base 10.
meaning: |
  Either zero gives -inf, and a negative x gives NaN.
reference: opcheck.reference.unary:log10
inputs: {x: {uniform: [0.1, 8]}}
