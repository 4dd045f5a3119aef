op: rsqrt
extends: unary_real
summary: One divided by the square root.
meaning: |
  A negative x gives NaN, and inf gives 0. A zero gives the infinity of its sign.
reference: opcheck.reference.unary:rsqrt
inputs: {x: {uniform: [0.1, 8]}}
