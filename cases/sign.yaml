op: sign
extends: unary_exact
cases:
  - {name: booleans, dims: {...: [131]}, dtypes: [bool], tags: [quick]}
