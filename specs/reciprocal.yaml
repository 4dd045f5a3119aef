op: reciprocal
extends: unary_real
summary: One divided by x.
meaning: |
  A zero gives the infinity of its sign, and an infinity the zero of its sign.
reference: opcheck.reference.unary:reciprocal
inputs: {x: {uniform: [0.1, 8]}}
