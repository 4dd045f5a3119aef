op: conv2d
edges: true
cases:
  # A kernel that fills up its channels with a weight of 0 must not read the next pixel for them.
  - name: infinity_at_an_odd_depth
    inputs: {x: {set: [{at: last, value: .inf}]}}
    dims: {B: 1, M: 1, H: 1, W: 3, KH: 1, KW: 2}
    matrix: {C: [1, 3]}
    grad: false
    tags: [deep]

  - name: depthwise
    dims: {B: 1, C: 9, M: 9, KH: 3, KW: 3}
    inputs: {bias: {}}
    attrs: {groups: 9, padding: [1, 1]}
    matrix: {stride: [[1, 1], [2, 2]]}

  # A 1 by 1 filter is a matrix product, until it has a stride or padding.
  - name: pointwise
    dims: {KH: 1, KW: 1}
    matrix: {stride: [[1, 1], [2, 3]], padding: [[0, 0], [1, 0]]}

  # No window reaches the last row and columns, whose gradient is 0.
  - name: unread_border
    dims: {H: 6, W: 7}
    attrs: {stride: [2, 3]}

  - name: filter_as_large_as_the_padded_image
    dims: {H: 3, W: 2, KH: 3, KW: 4}
    inputs: {bias: {}}
    attrs: {padding: [1, 1], dilation: [2, 1]}

  - name: long_reduction
    inputs:
      x: {shape: [1, 96, 3, 3], uniform: [1, 1.06]}
      weight: {shape: [2, 96, 3, 3], uniform: [1, 1.06]}

  - {name: no_images, dims: {B: 0}, inputs: {bias: {}}}

  - name: large_image
    dims: {B: 1, C: 3, M: 4, H: 65, W: 67, KH: 3, KW: 3}
    inputs: {bias: {}}
    attrs: {padding: [1, 1]}
    tags: [deep]

  - name: filter_larger_than_the_image
    dims: {H: 2, KH: 4}
    raises: true

  - name: other_channels
    inputs: {x: {shape: [2, 4, 5, 6]}, weight: {shape: [8, 3, 3, 2]}}
    raises: true

  - name: filters_not_in_groups
    dims: {C: 4, M: 3}
    attrs: {groups: 2}
    raises: true

  # Libraries choose among whole algorithms by the filter, the stride and the channels.
  - name: three_by_three
    dims: {B: 2, C: 64, M: 64, H: 14, W: 14, KH: 3, KW: 3}
    inputs: {bias: {}}
    attrs: {padding: [1, 1]}
    matrix: {stride: [[1, 1], [2, 2]]}
    dtypes: &float16_first [float16, bfloat16, float32, float64]
    max_dtypes: 1
    tags: [quick]

  - name: fast_paths_in_every_layout
    dims: {B: 2, C: 64, M: 64, H: 8, W: 8, KH: 3, KW: 3}
    attrs: {padding: [1, 1]}
    matrix: {groups: [1, 64]}
    grad: false
    dtypes: *float16_first
    max_dtypes: 1
    tags: [model]

  - name: three_by_three_with_tails
    dims: {B: 1, M: 19, H: 9, W: 11, KH: 3, KW: 3}
    matrix: {C: [3, 35], padding: [[0, 0], [1, 1]]}
    tags: [quick]

  - name: three_by_three_on_many_channels
    dims: {B: 1, C: 264, M: 136, H: 7, W: 7, KH: 3, KW: 3}
    attrs: {padding: [1, 1]}
    grad: false
    dtypes: &float32_first [float32, float16, bfloat16, float64]
    max_dtypes: 1
    tags: [quick]

  - name: pointwise_on_many_channels
    dims: {B: 2, C: 264, M: 136, H: 7, W: 8, KH: 1, KW: 1}
    inputs: {bias: {}}
    matrix: {stride: [[1, 1], [2, 2]]}
    dtypes: &bfloat16_first [bfloat16, float16, float32, float64]
    max_dtypes: 1
    tags: [quick]

  - name: depthwise_on_many_channels
    dims: {B: 2, C: 264, M: 264, H: 8, W: 9, KH: 3, KW: 3}
    inputs: {bias: {}}
    attrs: {groups: 264, padding: [1, 1]}
    matrix: {stride: [[1, 1], [2, 2]]}
    dtypes: *float16_first
    max_dtypes: 1
    tags: [quick]

  - name: depthwise_with_a_wide_filter
    dims: {B: 1, C: 96, H: 9, W: 9, KH: 7, KW: 7}
    attrs: {groups: 96, padding: [3, 3]}
    matrix: {M: [96, 192]}
    dtypes: *float32_first
    max_dtypes: 1
    tags: [quick]

  - name: first_layer
    dims: {B: 1, C: 3, M: 64, H: 40, W: 40, KH: 7, KW: 7}
    attrs: {stride: [2, 2], padding: [3, 3]}
    dtypes: *float32_first
    max_dtypes: 1
    tags: [quick]

  - name: patches
    dims: {B: 2, C: 3, M: 96, H: 48, W: 48, KH: 16, KW: 16}
    attrs: {stride: [16, 16]}
    dtypes: *bfloat16_first
    max_dtypes: 1
    tags: [quick]
