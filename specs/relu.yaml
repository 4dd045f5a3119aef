op: relu
extends: unary_exact
summary: Rectified linear unit.
meaning: |
  out = max(x, 0)

  NaN stays NaN. -0.0 gives a zero of either sign.
reference: opcheck.reference.unary:relu
