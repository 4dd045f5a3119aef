op: diagonal
extends: movement
summary: A diagonal of the matrices that two axes form.
meaning: |
  It holds the elements at i on axis1 and i + offset on axis2, and may be empty. The
  two axes go, and the diagonal becomes the last axis. A kernel may return a view of x, or a copy.
reference: opcheck.reference.movement:diagonal
dims:
  ...: {rank: [2, 4], edges: [[1, 1], [3, 17], [2, 3, 2, 5]]}
attrs:
  offset: {type: int, default: 0, range: [-5, 5], edges: [1, -2]}
  axis1: {type: int, default: 0, range: [-4, 3], edges: [-1]}
  axis2: {type: int, default: 1, range: [-4, 3], edges: [-2]}
outputs:
  out:
    shape:
      - "...reduced(shape(x), (axis1, axis2))"
      - max(0, min(shape(x)[axis1] + min(offset, 0), shape(x)[axis2] - max(offset, 0)))
where: ["rank(x) >= 2 and valid_axes((axis1, axis2), rank(x))"]
