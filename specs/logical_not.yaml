op: logical_not
extends: unary_predicate
summary: Whether each element is zero.
meaning: |
  -0.0 is zero, and NaN is not.
reference: opcheck.reference.unary:logical_not
