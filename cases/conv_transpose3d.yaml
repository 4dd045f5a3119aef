op: conv_transpose3d
extends: convolution
cases:
  - name: every_attribute
    inputs: {bias: {}}
    attrs: {stride: [1, 2, 3], padding: [1, 0, 2], dilation: [3, 1, 2], output_padding: [2, 1, 2], groups: 2}

  # No tap reaches the elements between the windows, nor the last ones. They hold only the bias.
  - name: gaps
    dims: {KD: 1, KH: 1, KW: 1}
    inputs: {bias: {}}
    attrs: {stride: [2, 2, 3], output_padding: [0, 1, 2]}
    tags: [quick]

  - name: doubling
    dims: {B: 1, C: 32, M: 32, KD: 4, KH: 4, KW: 4}
    attrs: {stride: [2, 2, 2], padding: [1, 1, 1]}
    dtypes: [float32, bfloat16, float16, float64]
    max_dtypes: 1
    tags: [quick]

  - {name: output_padding_of_a_whole_stride, attrs: {output_padding: [1, 1, 1]}, raises: true}

  - &narrow
    name: narrower_than_the_stride
    dims: {C: 17, M: 17, W: 1, KW: 2}
    attrs: {stride: [1, 1, 2], padding: [0, 0, 1], output_padding: [0, 0, 1]}
    dtypes: [float32, float16]
    tags: [quick]

  - {<<: *narrow, name: narrower_than_the_stride_in_bfloat16, dtypes: [bfloat16], tags: [deep]}
