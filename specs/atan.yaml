op: atan
extends: unary_real
summary: Inverse tangent.
meaning: |
  out lies from -pi / 2 to pi / 2, which it reaches at -inf and inf. A zero keeps its sign.
reference: opcheck.reference.unary:atan
