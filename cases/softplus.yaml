op: softplus
extends: [unary_smooth, unary_saturating]
cases:
  # The op jumps at the threshold, so there it has no gradient.
  - name: threshold
    inputs: {x: {data: [-2, 0.25, 0.5, 0.75, 1, 1.25, 2, 3]}}
    attrs: {beta: 2, threshold: 1}
    grad: false
    dtypes: [float64, float32]
    tolerance: {float64: {rtol: 1e-13}, float32: {rtol: 1e-5}}
  - name: beside_the_threshold
    inputs: {x: {data: [-2, 0.25, 0.75, 1, 1.25, 2, 3]}}
    attrs: {beta: 2, threshold: 1}
    tags: [quick]
