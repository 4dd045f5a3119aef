op: tan
extends: unary_real
summary: Tangent.
meaning: |
  x is in radians, and is taken as exact however large it is. An infinity gives NaN.
  A zero keeps its sign.
reference: opcheck.reference.unary:tan
inputs: {x: {uniform: [-1.4, 1.4]}}
