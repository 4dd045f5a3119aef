op: relu_
extends: unary_exact
summary: Rectified linear unit, in place.
meaning: |
  x becomes max(x, 0)

  NaN stays NaN. -0.0 gives a zero of either sign.
reference: opcheck.reference.unary:relu
outputs: {out: {updates: x}}
