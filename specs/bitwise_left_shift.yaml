op: bitwise_left_shift
extends: bitwise_shift
summary: Shifts the bits of an integer to the left.
meaning: |
  out = x << y

  The operands broadcast, and out has their promoted dtype. Bits that leave it are lost. If y
  is negative, or the width of that dtype or more, out is 0.
reference: opcheck.reference.logic:bitwise_left_shift
