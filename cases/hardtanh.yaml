op: hardtanh
extends: unary_exact
cases:
  - {name: relu6, inputs: {x: {integers: [-3, 10]}}, attrs: {min_val: 0, max_val: 6}}
  - name: narrow_integers
    inputs: {x: {shape: [131], uniform: [-300, 300]}}
    attrs: {min_val: 3.5, max_val: 100.5}
    dtypes: [int8, uint8]
    tags: [quick]
