op: conv_transpose1d
extends: [image1d, transposed_convolution]
summary: One-dimensional transposed convolution, with stride, padding, dilation and groups.
dims:
  K: {default: 3, range: [1, 5], edges: [1, 4], model: [3]}
inputs:
  weight: {shape: [C, M/groups, K]}
  bias: {shape: [M], optional: true}
attrs:
  stride: {type: ints, default: [1], range: [1, 3], edges: [[2], [3]]}
  padding: {type: ints, default: [0], range: [0, 3], edges: [[1], [2]]}
  dilation: {type: ints, default: [1], range: [1, 3], edges: [[2]]}
  output_padding: {type: ints, default: [0], range: [0, 2], edges: [[1]]}
outputs:
  out:
    shape:
      - B
      - M
      - (L - 1)*stride[0] - 2*padding[0] + dilation[0]*(K - 1) + output_padding[0] + 1
where:
  - len(stride) == len(padding) == len(dilation) == len(output_padding) == 1
  - L >= 1 and K >= 1
  - (L - 1)*stride[0] - 2*padding[0] + dilation[0]*(K - 1) + output_padding[0] >= 0
explore_where:
  # torch damages memory for such a narrow image in bfloat16. The cases have one.
  - padding[0] == 0 or (L - 2)*stride[0] - 2*padding[0] + K + output_padding[0] >= 0
