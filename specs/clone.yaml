op: clone
extends: movement
summary: A copy of a tensor.
meaning: |
  The layout of out is left open.
reference: opcheck.reference.movement:clone
outputs:
  out: {like: x}
