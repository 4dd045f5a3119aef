op: add_
extends: binary_in_place
summary: The in-place form of add.
meaning: |
  x = x + alpha * y

  As `add`, but y broadcasts to the shape of x, and the result gets the dtype of x. It
  cannot be of a higher kind than x, so an integer x takes no float.
reference: opcheck.reference.binary:add_
attrs:
  alpha: {type: number, default: 1, added: true, edges: [2, -0.75]}
dtypes_where:
  - kind(x, y, y_scalar) == kind(x)
  - kind(alpha) != 'float' or kind(x) == 'float'
