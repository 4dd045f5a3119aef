op: pow
extends: binary_either_scalar
summary: One operand to the power of another.
meaning: |
  out = x ** y

  The operands broadcast, and out has their promoted dtype, to which a scalar may be
  rounded first. Floats follow C: x ** 0 and 1 ** y are 1 even for NaN, and a negative x
  gives NaN unless y is whole. A y_scalar of 0.5 or -0.5 may be taken as a square root, so
  x = -0.0 and x = -inf are not defined there. Integers wrap around. A negative power of an
  integer is 0, unless the base is 1 or -1.
reference: opcheck.reference.binary:pow
inputs:
  x: {uniform: [0.25, 4]}
  y: {uniform: [0.25, 3]}
attrs:
  y_scalar: {edges: [2, 1.75]}
dtypes_where:
  - kind(x, y, x_scalar, y_scalar) != 'bool'
  - y_scalar is null or y_scalar >= 0 or kind(x, y_scalar) == 'float'
