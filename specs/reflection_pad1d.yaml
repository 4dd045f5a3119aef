op: reflection_pad1d
extends: movement_pad1d
summary: Pads the last axis of a tensor with its mirror image.
meaning: |
  x is [C, W] or [N, C, W], and only N may be 0.
  `padding` is [left, right].
  The border itself is not repeated, so each amount is less than the size of its axis.
  A negative amount removes elements from the padded tensor.
reference: opcheck.reference.movement:reflection_pad
where: ["padding[::2] < shape(x)[:-2:-1] and padding[1::2] < shape(x)[:-2:-1]"]
