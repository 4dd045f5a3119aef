op: squeeze
extends: movement
summary: Removes axes of size 1.
meaning: |
  null stands for all axes, and an empty list for none. A named axis of another size
  stays. A kernel may return a view of x, or a copy.
reference: opcheck.reference.movement:squeeze
dims:
  ...: {default: [1, 4, 1, 5], edges: [[], [1], [3, 17], [1, 3, 1]]}
attrs:
  axes: {type: ints, default: null, range: [-3, 2], edges: [[0], [-2, 1], []]}
outputs:
  out: {shape: ["...squeezed(shape(x), axes)"]}
where: ["valid_axes(axes, rank(x))"]
