op: cat
extends: movement_list
summary: Joins tensors along an axis that they have.
meaning: |
  They have the same size on every other axis. Any of them may be empty.
reference: opcheck.reference.movement:cat
inputs:
  xs: {varying_axis: axis}
outputs:
  out: {shape: ["...replaced(shape(xs[0]), axis, sum(sizes(xs, axis)))"]}
where:
  - -rank(xs[0]) <= axis < rank(xs[0])
