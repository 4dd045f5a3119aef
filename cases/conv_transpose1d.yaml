op: conv_transpose1d
extends: convolution
cases:
  - name: every_attribute
    inputs: {bias: {}}
    attrs: {stride: [3], padding: [2], dilation: [2], output_padding: [2], groups: 2}

  # No tap reaches the elements between the windows, nor the last ones. They hold only the bias.
  - name: gaps
    dims: {K: 1}
    inputs: {bias: {}}
    attrs: {stride: [3], output_padding: [2]}
    tags: [quick]

  - name: doubling
    dims: {B: 1, C: 32, M: 32, K: 4}
    attrs: {stride: [2], padding: [1]}
    dtypes: [float32, bfloat16, float16, float64]
    max_dtypes: 1
    tags: [quick]

  - {name: output_padding_of_a_whole_stride, attrs: {output_padding: [1]}, raises: true}

  - &narrow
    name: narrower_than_the_stride
    dims: {C: 17, M: 17, L: 1, K: 2}
    attrs: {stride: [2], padding: [1], output_padding: [1]}
    dtypes: [float32, float16]
    tags: [quick]

  - {<<: *narrow, name: narrower_than_the_stride_in_bfloat16, dtypes: [bfloat16], tags: [deep]}
