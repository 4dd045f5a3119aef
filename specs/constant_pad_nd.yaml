op: constant_pad_nd
extends: movement
summary: Pads a tensor with a number.
meaning: |
  `pad` is [before, after] for the last axis, then for the one before it, and so on.
  A negative amount removes elements. `value` is converted to the dtype of x.
reference: opcheck.reference.movement:constant_pad_nd
attrs:
  pad: {type: ints, default: [1, 2], range: [-2, 4], edges: [[0, 3, 2, 0], [-1, 2, 1, -1]]}
  value: {type: number, default: 0, edges: [2.5]}
outputs:
  out: {shape: ["...padded(shape(x), pad)"]}
where:
  - len(pad) % 2 == 0 and len(pad) <= 2 * rank(x)
  - padded(shape(x), min(pad, 0)) >= 0
