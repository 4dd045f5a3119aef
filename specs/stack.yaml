op: stack
extends: movement_list
summary: Joins tensors of one shape along a new axis.
meaning: |
  `axis` is the place of the new axis in out, so -1 puts it last.
reference: opcheck.reference.movement:stack
outputs:
  out: {shape: ["...inserted(shape(xs[0]), axis, K)"]}
where:
  - -rank(xs[0]) - 1 <= axis <= rank(xs[0])
