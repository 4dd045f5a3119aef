op: atan2
extends: binary
summary: The angle of the point (y, x), from -pi to pi.
meaning: |
  out = arctan(x / y), in the quadrant that the signs of x and y select

  x is the first argument, as in every op, so it is the vertical coordinate. The operands
  broadcast, and out has their promoted dtype, or float32 for integers. The sign of a zero
  counts: atan2(-0.0, -1) is -pi, and atan2(0, -0.0) is pi.
reference: opcheck.reference.binary:atan2
inputs:
  y: {uniform: [-2, 2]}
outputs:
  out: {dtype: "result_type(x, y, 1.0)"}
