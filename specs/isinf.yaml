op: isinf
extends: unary_predicate
summary: Whether each element is inf or -inf.
meaning: |
  NaN is not, and no integer is.
reference: opcheck.reference.unary:isinf
