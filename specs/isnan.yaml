op: isnan
extends: unary_predicate
summary: Whether each element is NaN.
meaning: |
  No integer is.
reference: opcheck.reference.unary:isnan
