op: permute
extends: movement
summary: Reorders the axes.
meaning: |
  Axis n of out is axis axes[n] of x. A kernel may return a view of x, or a copy.
reference: opcheck.reference.movement:permute
dims:
  ...: {rank: [2, 4], model: [[2, 72, 128], [12, 300, 64]]}
attrs:
  axes: {type: ints, default: [1, 2, 0], edges: [[], [0], [1, 0], [0, 2, 1], [-1, 0, -2], [0, 2, 1, 3], [0, 2, 3, 1]]}
outputs:
  out: {shape: ["...permuted(shape(x), axes)"]}
where: ["len(axes) == rank(x) and valid_axes(axes, rank(x))"]
