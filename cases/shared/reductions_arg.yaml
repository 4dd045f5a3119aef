extends: [reductions, reductions_extremes]
cases:
  - {name: empty_axis, inputs: {x: {shape: [3, 0]}}, attrs: {axis: 1}, dtypes: [float32], raises: true}

  - name: ties_in_columns
    inputs: {x: {shape: [131, 19], integers: [-3, 4]}}
    attrs: {axis: 0}
    dtypes: [float32, int64]
    grad: false
    tags: [quick]

  - name: index_beyond_16_bits
    inputs: {x: {shape: [70001], set: [{at: [-2], value: 2}, {at: [-4], value: -2}]}}
    dtypes: [float16]
    grad: false
    tags: [quick]
