op: sign
extends: unary_exact
cases:
  - {name: booleans, dims: {...: [131]}, dtypes: [bool], tags: [quick]}
  - name: extremes
    inputs: {x: {data: [.inf, -.inf, 0, 1e-300, 2e-38, 1e-7, -1e-7, 65504, -3e38, 1.7e308]}}
    grad: false
    tags: [quick]
