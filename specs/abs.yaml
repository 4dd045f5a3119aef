op: abs
extends: unary_exact
summary: Absolute value.
meaning: |
  -0.0 gives 0. The least value of a signed integer dtype wraps around to itself.
reference: opcheck.reference.unary:absolute
