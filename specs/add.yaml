op: add
extends: binary_y_scalar
summary: The sum of two operands.
meaning: |
  out = x + alpha * y

  The operands broadcast, and out has their promoted dtype. Integers wrap around, and
  the sum of two booleans is their `or`. alpha and y_scalar may be rounded to the dtype
  of out first, so they must be within its range.
reference: opcheck.reference.binary:add
attrs:
  alpha: {type: number, default: 1, added: true, edges: [2, -0.75]}
dtypes_where: ["kind(alpha) != 'float' or kind(x, y, y_scalar) == 'float'"]
