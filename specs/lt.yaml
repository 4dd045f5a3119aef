op: lt
extends: comparison
summary: Whether one operand is less than another.
meaning: |
  out = x < y

  The operands broadcast, and are converted to their promoted dtype before they are compared.
  So a bfloat16 0.1 equals the scalar 0.1. With a NaN, out is false. -0.0 equals 0.0.
reference: opcheck.reference.comparisons:lt
