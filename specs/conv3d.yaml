op: conv3d
extends: [image3d, convolution]
summary: Three-dimensional convolution, with stride, padding, dilation and groups.
meaning: |
  out[b, m] at position i is bias[m], plus the sum over channels c and taps k of

      weight[m, c, k] * x[b, first + c, i * stride - padding + k * dilation]

  Here i and k have one entry for each of the three axes.
  The filter is not flipped, and x is 0 outside. Channels and filters are split
  into consecutive groups; first is the first channel of the group of filter m.
reference: opcheck.reference.images:conv
dims:
  KD: {default: 2, range: [1, 3], edges: [1], model: []}
  KH: {default: 3, range: [1, 3], edges: [1], model: []}
  KW: {default: 2, range: [1, 4], edges: [1, 3], model: []}
inputs:
  weight: {shape: [M, C/groups, KD, KH, KW]}
  bias: {shape: [M], optional: true}
attrs:
  stride: {type: ints, default: [1, 1, 1], range: [1, 3], edges: [[2, 3, 2], [1, 2, 3]]}
  padding: {type: ints, default: [0, 0, 0], range: [0, 3], edges: [[1, 1, 1], [0, 3, 2]]}
  dilation: {type: ints, default: [1, 1, 1], range: [1, 3], edges: [[3, 1, 2]]}
outputs:
  out:
    shape:
      - B
      - M
      - (D + 2*padding[0] - dilation[0]*(KD - 1) - 1) // stride[0] + 1
      - (H + 2*padding[1] - dilation[1]*(KH - 1) - 1) // stride[1] + 1
      - (W + 2*padding[2] - dilation[2]*(KW - 1) - 1) // stride[2] + 1
where:
  - len(stride) == len(padding) == len(dilation) == 3
  - KD >= 1 and D + 2*padding[0] > dilation[0]*(KD - 1)
  - KH >= 1 and H + 2*padding[1] > dilation[1]*(KH - 1)
  - KW >= 1 and W + 2*padding[2] > dilation[2]*(KW - 1)
explore_where:
  # torch damages memory for such a narrow image in bfloat16. The cases have one.
  - padding[2] == 0 or W >= stride[2]
