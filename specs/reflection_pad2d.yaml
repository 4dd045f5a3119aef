op: reflection_pad2d
extends: movement_pad2d
summary: Pads the last two axes of a tensor with its mirror image.
meaning: |
  x is [C, H, W] or [N, C, H, W], and only N may be 0.
  `padding` is [left, right, top, bottom].
  The border itself is not repeated, so each amount is less than the size of its axis.
  A negative amount removes elements from the padded tensor.
reference: opcheck.reference.movement:reflection_pad
where: ["padding[::2] < shape(x)[:-3:-1] and padding[1::2] < shape(x)[:-3:-1]"]
