op: avg_pool1d
extends: pooling
cases:
  # With ceil_mode, a last window is dropped if it would start in the padding, and else added.
  - name: last_window
    dims: {L: 5}
    attrs: {stride: [2], padding: [1], ceil_mode: true}
    matrix: {kernel: [[2], [4]], count_include_pad: [true, false]}

  - name: long_window
    inputs: {x: {shape: [1, 2, 2100], uniform: [40, 42]}}
    attrs: {kernel: [2100]}
    tags: [quick]

  - {name: padding_over_half_the_kernel, attrs: {padding: [2]}, raises: true}
