op: logical_and
extends: logical
summary: The `and` of the truth of two tensors.
meaning: |
  out = (x != 0) and (y != 0)

  The operands broadcast, and may have any dtypes. NaN is true, and -0.0 is false.
reference: opcheck.reference.logic:logical_and
