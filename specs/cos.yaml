op: cos
extends: unary_real
summary: Cosine.
meaning: |
  x is in radians, and is taken as exact however large it is. An infinity gives NaN.
reference: opcheck.reference.unary:cos
