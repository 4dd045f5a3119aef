op: logical_or
extends: logical
summary: The `or` of the truth of two tensors.
meaning: |
  out = (x != 0) or (y != 0)

  The operands broadcast, and may have any dtypes. NaN is true, and -0.0 is false.
reference: opcheck.reference.logic:logical_or
