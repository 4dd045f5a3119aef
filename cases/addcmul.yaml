op: addcmul
extends: addcmul_operands
cases:
  - {name: all_three_repeat, dims: {axes: [2, 1, 1, 3], axes1: [4, 1, 1], axes2: [5, 1]}, max_dtypes: 1}
  - {name: x_has_no_axes, dims: {axes: [], axes1: [37], axes2: [3, 37]}, max_dtypes: 1, tags: [quick]}
