op: select
extends: movement_select
summary: One position along an axis, without that axis.
meaning: |
  A negative index counts from the end. A kernel may return a view of x, or a copy.
reference: opcheck.reference.movement:select
outputs:
  out: {shape: ["...reduced(shape(x), axis)"]}
