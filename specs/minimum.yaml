op: minimum
extends: binary
summary: The smaller of two tensors, element by element.
meaning: |
  out = min(x, y)

  The operands broadcast, and out has their promoted dtype. It is NaN where either is NaN.
  Of 0.0 and -0.0, either is right. At a tie, x and y share the gradient in any way.
reference: opcheck.reference.binary:minimum
tolerance: {exact: true}
