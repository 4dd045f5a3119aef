op: conv_transpose2d
extends: [image2d, transposed_convolution]
summary: Two-dimensional transposed convolution, with stride, padding, dilation and groups.
dims:
  KH: {default: 3, range: [1, 4], edges: [1], model: []}
  KW: {default: 2, range: [1, 4], edges: [1, 4], model: []}
inputs:
  weight: {shape: [C, M/groups, KH, KW]}
  bias: {shape: [M], optional: true}
attrs:
  stride: {type: ints, default: [1, 1], range: [1, 3], edges: [[3, 2], [2, 3]]}
  padding: {type: ints, default: [0, 0], range: [0, 3], edges: [[1, 1], [3, 2]]}
  dilation: {type: ints, default: [1, 1], range: [1, 3], edges: [[1, 2]]}
  output_padding: {type: ints, default: [0, 0], range: [0, 2], edges: [[0, 1]]}
outputs:
  out:
    shape:
      - B
      - M
      - (H - 1)*stride[0] - 2*padding[0] + dilation[0]*(KH - 1) + output_padding[0] + 1
      - (W - 1)*stride[1] - 2*padding[1] + dilation[1]*(KW - 1) + output_padding[1] + 1
where:
  - len(stride) == len(padding) == len(dilation) == len(output_padding) == 2
  - H >= 1 and KH >= 1
  - W >= 1 and KW >= 1
  - (H - 1)*stride[0] - 2*padding[0] + dilation[0]*(KH - 1) + output_padding[0] >= 0
  - (W - 1)*stride[1] - 2*padding[1] + dilation[1]*(KW - 1) + output_padding[1] >= 0
explore_where:
  # torch damages memory for such a narrow image in bfloat16. The cases have one.
  - padding[1] == 0 or (W - 2)*stride[1] - 2*padding[1] + KW + output_padding[1] >= 0
