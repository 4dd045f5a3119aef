op: logical_xor
extends: logical
summary: The `xor` of the truth of two tensors.
meaning: |
  out = (x != 0) xor (y != 0)

  The operands broadcast, and may have any dtypes. NaN is true, and -0.0 is false.
reference: opcheck.reference.logic:logical_xor
