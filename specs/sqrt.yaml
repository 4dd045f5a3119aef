op: sqrt
extends: unary_real
summary: Square root.
meaning: |
  A negative x gives NaN. A zero keeps its sign.
reference: opcheck.reference.unary:sqrt
inputs: {x: {uniform: [0.1, 8]}}
