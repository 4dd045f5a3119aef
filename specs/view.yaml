op: view
extends: movement
summary: The same elements in another shape.
meaning: |
  They keep their row-major order, whatever the layout of x, as in torch's reshape.
  One size may be -1, and then follows from the others. 0 is a size like any other.
  A kernel may return a view of x, or a copy.
reference: opcheck.reference.movement:view
attrs:
  size: {type: ints, default: [-1], edges: [[2, -1], [-1, 1, 3], []]}
outputs:
  out: {shape: ["...size + (size < 0) * (prod(shape(x)) // max(1, -prod(size)) + 1)"]}
where:
  - size >= -1 and sum(size < 0) <= 1
  - "prod(size) == prod(shape(x)) if size >= 0 else prod(size) != 0 and prod(shape(x)) % prod(size) == 0"
