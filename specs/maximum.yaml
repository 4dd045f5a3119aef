op: maximum
extends: binary
summary: The larger of two tensors, element by element.
meaning: |
  out = max(x, y)

  The operands broadcast, and out has their promoted dtype. It is NaN where either is NaN.
  Of 0.0 and -0.0, either is right. At a tie, x and y share the gradient in any way.
reference: opcheck.reference.binary:maximum
tolerance: {exact: true}
