op: conv_transpose3d
extends: [image3d, transposed_convolution]
summary: Three-dimensional transposed convolution, with stride, padding, dilation and groups.
dims:
  KD: {default: 2, range: [1, 3], edges: [1], model: []}
  KH: {default: 3, range: [1, 3], edges: [1], model: []}
  KW: {default: 2, range: [1, 4], edges: [1, 3], model: []}
inputs:
  weight: {shape: [C, M/groups, KD, KH, KW]}
  bias: {shape: [M], optional: true}
attrs:
  stride: {type: ints, default: [1, 1, 1], range: [1, 3], edges: [[2, 3, 2], [1, 2, 3]]}
  padding: {type: ints, default: [0, 0, 0], range: [0, 3], edges: [[1, 1, 1], [0, 3, 2]]}
  dilation: {type: ints, default: [1, 1, 1], range: [1, 3], edges: [[3, 1, 2]]}
  output_padding: {type: ints, default: [0, 0, 0], range: [0, 2], edges: [[1, 0, 1]]}
outputs:
  out:
    shape:
      - B
      - M
      - (D - 1)*stride[0] - 2*padding[0] + dilation[0]*(KD - 1) + output_padding[0] + 1
      - (H - 1)*stride[1] - 2*padding[1] + dilation[1]*(KH - 1) + output_padding[1] + 1
      - (W - 1)*stride[2] - 2*padding[2] + dilation[2]*(KW - 1) + output_padding[2] + 1
where:
  - len(stride) == len(padding) == len(dilation) == len(output_padding) == 3
  - D >= 1 and KD >= 1
  - H >= 1 and KH >= 1
  - W >= 1 and KW >= 1
  - (D - 1)*stride[0] - 2*padding[0] + dilation[0]*(KD - 1) + output_padding[0] >= 0
  - (H - 1)*stride[1] - 2*padding[1] + dilation[1]*(KH - 1) + output_padding[1] >= 0
  - (W - 1)*stride[2] - 2*padding[2] + dilation[2]*(KW - 1) + output_padding[2] >= 0
explore_where:
  # torch damages memory for such a narrow image in bfloat16. The cases have one.
  - padding[2] == 0 or (W - 2)*stride[2] - 2*padding[2] + KW + output_padding[2] >= 0
