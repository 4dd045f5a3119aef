op: reflection_pad3d
extends: movement_pad3d
summary: Pads the last three axes of a tensor with its mirror image.
meaning: |
  x is [C, D, H, W] or [N, C, D, H, W], and only N may be 0.
  `padding` is [left, right, top, bottom, front, back].
  The border itself is not repeated, so each amount is less than the size of its axis.
  A negative amount removes elements from the padded tensor.
reference: opcheck.reference.movement:reflection_pad
where: ["padding[::2] < shape(x)[:-4:-1] and padding[1::2] < shape(x)[:-4:-1]"]
