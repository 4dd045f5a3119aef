op: flip
extends: movement
summary: Reverses the order along some axes.
meaning: |
  With no axes, out is a copy of x.
reference: opcheck.reference.movement:flip
attrs:
  axes: {type: ints, default: [-1], range: [-3, 2], edges: [[0], [1, 0]]}
outputs:
  out: {like: x}
where: ["valid_axes(axes, rank(x))"]
