op: bitwise_right_shift
extends: bitwise_shift
summary: Shifts the bits of an integer to the right, and keeps its sign.
meaning: |
  out = x >> y = floor(x / 2 ** y)

  The operands broadcast, and out has their promoted dtype. If y is negative, or the width of
  that dtype or more, out is -1 for a negative x and 0 for any other.
reference: opcheck.reference.logic:bitwise_right_shift
