op: baddbmm
extends: added_product
cases:
  # With equal sizes, x also fits along the wrong axis.
  - name: broadcast_x
    dims: {B: 4, M: 4, N: 4}
    attrs: {beta: 1.5}
    matrix: {x_shape: [[], [4], [4, 1], [4, 1, 4], [1, 4, 4]]}
    tags: [quick]
