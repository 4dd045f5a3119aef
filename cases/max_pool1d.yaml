op: max_pool1d
extends: pooling
cases:
  # With ceil_mode, a last window is dropped if it would start in the padding, and else added.
  - name: last_window
    dims: {L: 5}
    attrs: {stride: [2], padding: [1], ceil_mode: true}
    matrix: {kernel: [[2], [4]]}

  - name: padding_is_not_zero
    inputs: {x: {uniform: [-2, -1]}}
    attrs: {kernel: [4], padding: [2]}
    tags: [quick]

  - name: only_minus_infinity
    inputs: {x: {set: [{at: [0, 1], value: -.inf}]}}
    attrs: {padding: [1]}
    grad: false
    tags: [quick]

  - {name: padding_over_half_the_kernel, attrs: {padding: [2]}, raises: true}
