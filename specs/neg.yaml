op: neg
extends: unary_exact
summary: Negation.
meaning: |
  The sign of a zero changes too. Integers wrap around, so in uint8 1 gives 255.
reference: opcheck.reference.unary:neg
