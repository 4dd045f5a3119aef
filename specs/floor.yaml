op: floor
extends: unary_exact
summary: Rounds down to a whole number.
meaning: |
  An integer is left as it is. A result of zero has the sign of x. The gradient is 0.
reference: opcheck.reference.unary:floor
