op: div
extends: binary_either_scalar
summary: The quotient of two operands, as it is or made whole.
meaning: |
  out = x / y           without a rounding_mode; integers then give float32
  out = trunc(x / y)    with trunc, which rounds towards 0
  out = floor(x / y)    with floor, as in floor_divide

  The operands broadcast, and out has their promoted dtype. Without a rounding_mode,
  y_scalar is not rounded to a half type first. With one, a float quotient within four
  roundings of a whole number may land on either side of it, but not if a tensor y with
  axes divides x evenly. The gradients are then 0. A quotient of integers is exact, and is
  not defined if y is 0 or if it overflows.
reference: opcheck.reference.binary:div
inputs:
  # Rounded to an integer dtype, these are never 0.
  y: {uniform: [0.6, 4]}
attrs:
  rounding_mode: {choices: [null, trunc, floor], default: null, added: true}
outputs:
  out:
    dtype: result_type(x, y, x_scalar, y_scalar, null if rounding_mode else 1.0)
    compare: opcheck.reference.binary:wrong_quotient
    compare_if: rounding_mode is not null
    gradient_scale: opcheck.reference.binary:unless_steps_crowd
dtypes_where: ["not rounding_mode or kind(x, y, x_scalar, y_scalar) != 'bool'"]
tolerance: {exact: rounding_mode is not null}
