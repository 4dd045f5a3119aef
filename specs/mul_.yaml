op: mul_
extends: binary_in_place
summary: The in-place form of mul.
meaning: |
  x = x * y

  As `mul`, but y broadcasts to the shape of x, and the result gets the dtype of x. It
  cannot be of a higher kind than x, so an integer x takes no float.
reference: opcheck.reference.binary:mul_
dtypes_where:
  - kind(x, y, y_scalar) == kind(x)
