op: sin
extends: unary_real
summary: Sine.
meaning: |
  x is in radians, and is taken as exact however large it is. An infinity gives NaN.
  A zero keeps its sign.
reference: opcheck.reference.unary:sin
