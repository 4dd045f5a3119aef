op: lerp_
extends: lerp_operands
summary: The in-place form of lerp, as in a running average.
meaning: |
  x = x + weight * (end - x)

  As `lerp`, but the other operands broadcast to the shape of x, and the result gets the dtype
  of x.
reference: opcheck.reference.ternary:lerp
outputs:
  new_x: {updates: x}
where:
  - broadcasts_to(shape(end), shape(x))
  - not given(weight) or broadcasts_to(shape(weight), shape(x))
