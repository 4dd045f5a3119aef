op: replication_pad1d
extends: movement_pad1d
summary: Pads the last axis of a tensor with its border.
meaning: |
  x is [C, W] or [N, C, W], and only N may be 0.
  `padding` is [left, right].
  Each new element is a copy of the nearest one of x.
  A negative amount removes elements from the padded tensor.
reference: opcheck.reference.movement:replication_pad
