op: avg_pool2d
edges: true
cases:
  # Down, ceil_mode would start a window in the padding, and drops it. Across, it adds one
  # that hangs over the padding, and is divided by fewer taps.
  - name: last_window
    dims: {H: 5, W: 6}
    attrs: {kernel: [2, 3], stride: [2, 2], padding: [1, 1]}
    matrix: {ceil_mode: [false, true], count_include_pad: [false, true]}

  - name: window_larger_than_the_image
    dims: {H: 2, W: 4}
    attrs: {kernel: [3, 5], stride: [2, 2], ceil_mode: true}

  - name: padding_on_both_sides_of_a_window
    dims: {H: 2, W: 3}
    attrs: {kernel: [4, 5], padding: [2, 2]}
    matrix: {count_include_pad: [false, true]}

  # The sum is beyond float16, though the mean is not.
  - name: whole_image
    inputs: {x: {shape: [1, 2, 27, 29], uniform: [100, 106]}}
    attrs: {kernel: [27, 29]}

  - {name: padding_over_half_the_kernel, attrs: {padding: [2, 0]}, raises: true}
  - {name: no_window_fits, dims: {H: 2}, attrs: {kernel: [4, 2]}, raises: true}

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

  # Both the sum and the count are beyond float16.
  - name: window_past_16_bits
    inputs: {x: {shape: [1, 1, 260, 270], uniform: [1, 1.06]}}
    attrs: {kernel: [260, 270]}
    dtypes: &float16_first [float16, bfloat16, float32, float64]
    max_dtypes: 1
    tags: [quick]
