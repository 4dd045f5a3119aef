op: avg_pool3d
extends: pooling
cases:
  # With ceil_mode, a last window is dropped if it would start in the padding, and else added.
  - name: last_window
    dims: {H: 5, W: 6}
    attrs: {kernel: [2, 2, 3], stride: [2, 2, 2], padding: [0, 1, 1], ceil_mode: true}
    matrix: {count_include_pad: [true, false]}

  - name: long_window
    inputs: {x: {shape: [1, 2, 9, 15, 16], uniform: [40, 42]}}
    attrs: {kernel: [9, 15, 16]}
    tags: [quick]

  - {name: padding_over_half_the_kernel, attrs: {padding: [0, 0, 2]}, raises: true}
