op: round
extends: unary_exact
summary: Rounds to the nearest whole number.
meaning: |
  A tie goes to the even number.
  An integer is left as it is. A result of zero has the sign of x. The gradient is 0.
reference: opcheck.reference.unary:rint
