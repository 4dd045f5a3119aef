extends: indexing_mask
cases:
  - {name: broadcast_x, inputs: {x: {shape: [3, 1]}, mask: {shape: [2, 1, 9]}}, dtypes: [float32]}
