op: fmod
extends: binary_y_scalar
summary: What a division that rounds towards 0 leaves, with the sign of the dividend.
meaning: |
  out = x - trunc(x / y) * y

  The operands broadcast, and out has their promoted dtype, to which they may be rounded
  first. The result is accurate however large x / y is. A zero has the sign of x. For
  floats, it is NaN if x is infinite or y is 0. For integers, y = 0 is not defined.
reference: opcheck.reference.binary:fmod
inputs:
  # Rounded to an integer dtype, these are never 0.
  y: {uniform: [0.6, 4]}
outputs:
  out:
    compare: opcheck.reference.binary:is_fmod
    gradient_scale: opcheck.reference.binary:unless_steps_crowd
dtypes_where: ["kind(x, y, y_scalar) != 'bool'"]
