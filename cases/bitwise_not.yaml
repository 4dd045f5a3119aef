op: bitwise_not
extends: unary_integers
cases:
  - {name: booleans, dims: {...: [131]}, dtypes: [bool]}
