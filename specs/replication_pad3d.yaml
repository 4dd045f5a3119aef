op: replication_pad3d
extends: movement_pad3d
summary: Pads the last three axes of a tensor with its border.
meaning: |
  x is [C, D, H, W] or [N, C, D, H, W], and only N may be 0.
  `padding` is [left, right, top, bottom, front, back].
  Each new element is a copy of the nearest one of x.
  A negative amount removes elements from the padded tensor.
reference: opcheck.reference.movement:replication_pad
