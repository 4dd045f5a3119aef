op: remainder
extends: binary_either_scalar
summary: What a division that rounds down leaves, with the sign of the divisor.
meaning: |
  out = x - floor(x / y) * y

  The operands broadcast, and out has their promoted dtype, to which they may be rounded
  first. The result is accurate however large x / y is. A zero may have either sign. For
  floats, it is NaN if x is infinite or y is 0. For integers, y = 0 is not defined.
reference: opcheck.reference.binary:remainder
inputs:
  # Rounded to an integer dtype, these are never 0.
  y: {uniform: [0.6, 4]}
outputs:
  out:
    compare: opcheck.reference.binary:is_remainder
    gradient_scale: opcheck.reference.binary:unless_steps_crowd
dtypes_where: ["kind(x, y, x_scalar, y_scalar) != 'bool'"]
