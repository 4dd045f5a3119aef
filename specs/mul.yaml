op: mul
extends: binary_y_scalar
summary: The product of two operands.
meaning: |
  out = x * y

  The operands broadcast, and out has their promoted dtype. Integers wrap around, and
  the product of two booleans is their `and`. y_scalar is not rounded to a half type
  first: 0.001 * 100000 is 100 in float16.
reference: opcheck.reference.binary:mul
