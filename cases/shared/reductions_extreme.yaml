extends: [reductions_axes, reductions_extremes_axes]
cases:
  - {name: empty_axis, inputs: {x: {shape: [3, 0]}}, attrs: {axes: [1]}, dtypes: [float32], raises: true}
