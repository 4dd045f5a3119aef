op: expand
extends: movement
summary: Broadcasts a tensor to a shape.
meaning: |
  `size` may have further axes in front. An axis of size 1 can get any size, and -1
  keeps the size of an axis that x has. A kernel may return a view of x, or a copy.
reference: opcheck.reference.movement:expand
dims:
  ...: {default: [3, 1, 5], rank: [0, 3], range: [1, 5], edges: [[], [1], [1, 1, 5]], model: [[2, 72, 128], [4, 300, 64]]}
attrs:
  size: {type: ints, default: [2, -1, -1, -1], edges: [[], [17], [3, 4, 5], [2, -1, 9, -1]]}
outputs:
  out:
    shape:
      - "...size[:len(size) - rank(x)]"
      - "...size[len(size) - rank(x):] + (size[len(size) - rank(x):] < 0) * (shape(x) + 1)"
where:
  - len(size) >= rank(x) and size >= -1 and size[:len(size) - rank(x)] >= 0
  - size[len(size) - rank(x):] < 0 or shape(x) - 1 == 0 or shape(x) - size[len(size) - rank(x):] == 0
