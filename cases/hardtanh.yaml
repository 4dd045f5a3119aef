op: hardtanh
extends: unary_exact
cases:
  - {name: relu6, inputs: {x: {integers: [-3, 10]}}, attrs: {min_val: 0, max_val: 6}}
