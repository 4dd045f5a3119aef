op: expm1
extends: unary_real
summary: The exponential, less one.
meaning: |
  out = e^x - 1

  It keeps its digits where x is small. A zero keeps its sign.
reference: opcheck.reference.unary:expm1
