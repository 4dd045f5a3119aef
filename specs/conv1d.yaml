op: conv1d
extends: [image1d, convolution]
summary: One-dimensional convolution, with stride, padding, dilation and groups.
meaning: |
  out[b, m] at position i is bias[m], plus the sum over channels c and taps k of

      weight[m, c, k] * x[b, first + c, i * stride - padding + k * dilation]

  The filter is not flipped, and x is 0 outside. Channels and filters are split
  into consecutive groups; first is the first channel of the group of filter m.
reference: opcheck.reference.images:conv
dims:
  K: {default: 3, range: [1, 5], edges: [1, 4], model: [3]}
inputs:
  weight: {shape: [M, C/groups, K]}
  bias: {shape: [M], optional: true}
attrs:
  stride: {type: ints, default: [1], range: [1, 3], edges: [[2], [3]]}
  padding: {type: ints, default: [0], range: [0, 3], edges: [[1], [2]]}
  dilation: {type: ints, default: [1], range: [1, 3], edges: [[2]]}
outputs:
  out:
    shape:
      - B
      - M
      - (L + 2*padding[0] - dilation[0]*(K - 1) - 1) // stride[0] + 1
where:
  - len(stride) == len(padding) == len(dilation) == 1
  - K >= 1 and L + 2*padding[0] > dilation[0]*(K - 1)
explore_where:
  # torch damages memory for such a narrow image in bfloat16. The cases have one.
  - padding[0] == 0 or L >= stride[0]
