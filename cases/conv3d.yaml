op: conv3d
extends: convolution
cases:
  - name: every_attribute
    dims: {D: 6, H: 5, W: 7}
    inputs: {bias: {}}
    attrs: {stride: [1, 2, 3], padding: [1, 0, 2], dilation: [3, 1, 2], groups: 2}

  - name: video_patches
    dims: {B: 2, C: 3, M: 32, D: 2, H: 14, W: 28, KD: 2, KH: 14, KW: 14}
    attrs: {stride: [2, 14, 14]}
    dtypes: [bfloat16, float16, float32, float64]
    max_dtypes: 1
    tags: [quick]

  - name: three_by_three_by_three
    dims: {B: 1, C: 32, M: 32, D: 4, H: 6, W: 6, KD: 3, KH: 3, KW: 3}
    attrs: {padding: [1, 1, 1]}
    dtypes: [float32, bfloat16, float16, float64]
    max_dtypes: 1
    tags: [quick]

  - {name: filter_deeper_than_x, dims: {D: 2, KD: 4}, raises: true}

  - &narrow
    name: narrower_than_the_stride
    dims: {C: 17, M: 17, W: 1, KW: 2}
    attrs: {stride: [1, 1, 2], padding: [0, 0, 1]}
    dtypes: [float32, float16]
    tags: [quick]

  - {<<: *narrow, name: narrower_than_the_stride_in_bfloat16, dtypes: [bfloat16], tags: [deep]}
