op: max_pool2d
edges: true
cases:
  - name: padding_is_not_zero
    inputs: {x: {uniform: [-2, -1]}}
    attrs: {kernel: [3, 4], padding: [1, 2]}

  # Down, ceil_mode would start a window in the padding, and drops it. Across, it adds one.
  - name: last_window
    dims: {H: 5, W: 6}
    attrs: {kernel: [2, 3], stride: [2, 2], padding: [1, 1]}
    matrix: {ceil_mode: [false, true]}

  - name: window_larger_than_the_image
    dims: {H: 2, W: 4}
    attrs: {kernel: [3, 3], stride: [2, 2], dilation: [1, 2], ceil_mode: true}

  # One element wins every window, and collects all their gradients.
  - name: one_winner
    inputs: {x: {shape: [1, 2, 5, 5], set: [{at: [0, null, 2, 2], value: 3}]}}
    attrs: {kernel: [3, 3]}

  - name: whole_image
    inputs: {x: {shape: [1, 2, 17, 19]}}
    attrs: {kernel: [17, 19]}

  - name: only_minus_infinity
    inputs: {x: {set: [{at: [0, 1, null, null], value: -.inf}]}}
    attrs: {padding: [1, 1]}
    grad: false
    tags: [quick]

  - name: nan_in_a_large_window
    inputs:
      x:
        shape: [1, 3, 64, 64]
        set:
          - {at: first, value: .nan}
          - {at: middle, value: .nan}
          - {at: last, value: .nan}
    attrs: {kernel: [64, 64]}
    grad: false
    tags: [quick]

  - {name: padding_over_half_the_kernel, attrs: {padding: [2, 0]}, raises: true}
  - {name: no_window_fits, dims: {H: 2}, attrs: {kernel: [4, 2]}, raises: true}

  # Two rows of padding above the image, where an index that wraps round would read its last row.
  - name: deep_padding
    dims: {H: 7, W: 7}
    attrs: {kernel: [4, 4], padding: [2, 2]}

  # Windows that do not overlap may become a vector reduction, from some size on.
  - name: nan_in_a_large_image
    inputs: {x: {shape: [1, 1, 64, 64], set: [{at: first, value: .nan}]}}
    attrs: {kernel: [2, 2], stride: [2, 2]}
    grad: false
    dtypes: [float32, float16, bfloat16, float64]
    max_dtypes: 1
    tags: [quick]

  - name: halving_a_feature_map
    dims: {B: 2, C: 64, H: 14, W: 18}
    attrs: {stride: [2, 2]}
    matrix: {kernel: [[2, 2], [3, 3]], padding: [[0, 0], [1, 1]]}
    dtypes: &float16_first [float16, bfloat16, float32, float64]
    max_dtypes: 1
    tags: [quick]

  - name: whole_feature_map
    dims: {B: 2, C: 520, H: 7, W: 7}
    attrs: {kernel: [7, 7]}
    dtypes: &bfloat16_first [bfloat16, float16, float32, float64]
    max_dtypes: 1
    tags: [quick]
