edges: sampled
cases:
  - name: both_factors
    dims: {M: 9, K: 9, N: 9}
    attrs: {beta: 0.6, alpha: -1.7}

  - name: beta_zero_ignores_x
    inputs: {x: {set: [{at: first, value: .nan}, {at: last, value: .inf}]}}
    attrs: {beta: 0, alpha: 2}
    matrix: {K: [0, 5]}
    grad: false
    tags: [quick]

  - {name: nothing_to_add, dims: {K: 0}, attrs: {beta: -0.5}, tags: [quick]}
  - {name: no_rows, dims: {M: 0}, tags: [quick]}
  - {name: x_does_not_broadcast, dims: {N: 4, x_shape: [3]}, raises: true}
