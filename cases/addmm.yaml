op: addmm
extends: added_product
cases:
  # With equal sizes, x also fits along the wrong axis.
  - name: broadcast_x
    dims: {M: 4, N: 4}
    attrs: {beta: 1.5}
    matrix: {x_shape: [[], [4, 1], [1, 4], [4, 4]]}
    tags: [quick]
