op: linalg_vector_norm
extends: [reductions_axes, reductions_sums]
cases:
  - name: other_orders
    inputs: {x: {shape: [3, 19], normal: [0, 2]}}
    attrs: {axes: [1]}
    matrix: {ord: [0.5, -1, -.inf]}
    dtypes: [float64, float32]
    tags: [quick]

  - name: count
    inputs: {x: {shape: [3, 67], integers: [-1, 2], set: [{at: first, value: .nan}]}}
    attrs: {axes: [1], ord: 0}
    dtypes: [float32, bfloat16]
    grad: false
    tags: [quick]

  # The squares leave the range of float16, and the norm does not.
  - name: large_and_small
    inputs: {x: {data: [[3000, -4000, 1000], [0.0001, -0.0002, 0.0001]]}}
    attrs: {axes: [1], keepdims: true}
    dtypes: [float16]

  # x / norm is NaN here, where any subgradient is finite.
  - name: zero_row
    inputs: {x: {data: [[0, 0, 0], [3, 0, -4]]}}
    attrs: {axes: [1]}
    dtypes: [float32]
