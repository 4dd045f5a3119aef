op: conv1d
extends: convolution
cases:
  - name: every_attribute
    dims: {L: 19}
    inputs: {bias: {}}
    attrs: {stride: [3], padding: [2], dilation: [2], groups: 2}

  - name: audio_front_end
    dims: {B: 1, C: 80, M: 64, L: 100, K: 3}
    inputs: {bias: {}}
    attrs: {padding: [1]}
    matrix: {stride: [[1], [2]]}
    dtypes: [float16, bfloat16, float32, float64]
    max_dtypes: 1
    tags: [quick]

  - {name: filter_longer_than_x, dims: {L: 2, K: 4}, raises: true}

  - &narrow
    name: narrower_than_the_stride
    dims: {C: 17, M: 17, L: 1, K: 2}
    attrs: {stride: [2], padding: [1]}
    dtypes: [float32, float16]
    tags: [quick]

  - {<<: *narrow, name: narrower_than_the_stride_in_bfloat16, dtypes: [bfloat16], tags: [deep]}
