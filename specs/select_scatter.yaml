op: select_scatter
extends: movement_select
summary: A copy of x with one position along an axis replaced.
meaning: |
  src takes the place of what `select` would give, and has its shape.
reference: opcheck.reference.movement:select_scatter
inputs:
  src: {shape: ["...reduced(shape(x), axis)"], uniform: [-100, 100]}
outputs:
  out: {like: x}
