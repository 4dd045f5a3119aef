op: floor_divide
extends: binary_either_scalar
summary: The quotient of two operands, rounded down.
meaning: |
  out = floor(x / y)

  The operands broadcast, and out has their promoted dtype. A float quotient within four
  roundings of a whole number may land on either side of it, but not if a tensor y with
  axes divides x evenly. With an infinite operand, both this formula and Python's `//` are
  right. A quotient of integers is exact, and is not defined if y is 0 or if it overflows.
reference: opcheck.reference.binary:floor_divide
inputs:
  x: {differentiable: false}
  # Rounded to an integer dtype, these are never 0.
  y: {uniform: [0.6, 4], differentiable: false}
outputs:
  out: {compare: "opcheck.reference.binary:wrong_quotient"}
dtypes_where: ["kind(x, y, x_scalar, y_scalar) != 'bool'"]
tolerance: {exact: true}
