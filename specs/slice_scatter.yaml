op: slice_scatter
extends: movement_slice
summary: A copy of x with a range of positions replaced.
meaning: |
  src takes the place of what `slice` would give, and has its shape.
reference: opcheck.reference.movement:slice_scatter
inputs:
  src: {shape: ["...sliced(shape(x), axis, start, end, step)"], uniform: [-100, 100]}
outputs:
  out: {like: x}
