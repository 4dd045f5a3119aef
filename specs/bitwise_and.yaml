op: bitwise_and
extends: bitwise
summary: The `and` of the bits of two operands.
meaning: |
  out = x & y

  The operands are integers in two's complement, or booleans. They broadcast, and out has
  their promoted dtype.
reference: opcheck.reference.logic:bitwise_and
