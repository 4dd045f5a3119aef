op: div_
extends: binary_in_place
summary: The in-place form of div.
meaning: |
  x = x / y, made whole as rounding_mode says

  As `div`, but y broadcasts to the shape of x, and the result gets the dtype of x. It
  cannot be of a higher kind than x, so an integer x takes no float.
reference: opcheck.reference.binary:div_
inputs:
  # Rounded to an integer dtype, these are never 0.
  y: {uniform: [0.6, 4]}
attrs:
  rounding_mode: {choices: [null, trunc, floor], default: null, added: true}
outputs:
  new_x:
    compare: opcheck.reference.binary:wrong_quotient
    compare_if: rounding_mode is not null
    gradient_scale: opcheck.reference.binary:unless_steps_crowd
dtypes: [float32, bfloat16, float64, float16, int64, int32, int16, int8, uint8]
dtypes_where: ["kind(x, y, y_scalar, null if rounding_mode else 1.0) == kind(x)"]
tolerance: {exact: rounding_mode is not null}
