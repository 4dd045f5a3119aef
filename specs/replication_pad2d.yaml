op: replication_pad2d
extends: movement_pad2d
summary: Pads the last two axes of a tensor with its border.
meaning: |
  x is [C, H, W] or [N, C, H, W], and only N may be 0.
  `padding` is [left, right, top, bottom].
  Each new element is a copy of the nearest one of x.
  A negative amount removes elements from the padded tensor.
reference: opcheck.reference.movement:replication_pad
