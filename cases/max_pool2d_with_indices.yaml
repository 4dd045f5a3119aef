op: max_pool2d_with_indices
extends: pooling
cases:
  # With ceil_mode, a last window is dropped if it would start in the padding, and else added.
  - name: last_window
    dims: {H: 5, W: 6}
    attrs: {kernel: [2, 3], stride: [2, 2], padding: [1, 1], ceil_mode: true}

  - name: padding_is_not_zero
    inputs: {x: {uniform: [-2, -1]}}
    attrs: {kernel: [3, 4], padding: [1, 2]}
    tags: [quick]

  - name: only_minus_infinity
    inputs: {x: {set: [{at: [0, 1], value: -.inf}]}}
    attrs: {padding: [1, 1]}
    grad: false
    tags: [quick]

  - {name: padding_over_half_the_kernel, attrs: {padding: [0, 2]}, raises: true}
