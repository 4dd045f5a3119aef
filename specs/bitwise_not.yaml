op: bitwise_not
extends: unary
summary: Inverts every bit.
meaning: |
  For a signed integer that is -x - 1, and for bool it is `not x`.
reference: opcheck.reference.unary:bitwise_not
dtypes: [int64, int32, int16, int8, uint8, bool]
