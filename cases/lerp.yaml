op: lerp
extends: lerp_operands
cases:
  - {name: all_three_repeat, dims: {axes: [2, 1, 1, 3], end_axes: [4, 1, 1], weight_axes: [5, 1]}, max_dtypes: 1}
  - {name: x_has_no_axes, dims: {axes: [], end_axes: [37], weight_axes: [3, 37]}, max_dtypes: 1, tags: [quick]}
