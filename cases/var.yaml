op: var
extends: [reductions_axes, reductions_sums]
cases:
  # mean(x^2) - mean(x)^2 cancels here.
  - name: large_mean
    inputs: {x: {shape: [3, 131], normal: [3000, 1]}}
    matrix: {axes: [[1], null]}
    dtypes: [float64, float32]

  - name: large_mean_in_half_types
    inputs: {x: {shape: [131, 3], normal: [300, 30]}}
    attrs: {axes: [0]}
    dtypes: [float16, bfloat16]

  - name: equal_elements
    inputs: {x: {shape: [2, 67], data: 0.1}}
    attrs: {axes: [1]}
    dtypes: [float32]
    grad: false
    tags: [quick]

  - name: no_degrees_of_freedom
    inputs: {x: {data: [[1, 2], [3, 3]]}}
    attrs: {axes: [1]}
    matrix: {correction: [2, 3]}
    dtypes: [float32]
    grad: false
    tags: [quick]

  - name: one_element
    inputs: {x: {shape: []}}
    matrix: {correction: [0, 1]}
    dtypes: [float32]
    grad: false
    tags: [quick]
