op: tril
extends: movement_triangle
summary: The lower triangle of each matrix.
meaning: |
  On the last two axes, elements with column - row > diagonal become 0, even NaN.
reference: opcheck.reference.movement:tril
