op: conv2d
summary: Two-dimensional convolution, with stride, padding, dilation and groups.
meaning: |2
      out[b, m, i, j] = bias[m] + sum over c, p, q of weight[m, c, p, q] *
          x[b, first + c, i * stride[0] - padding[0] + p * dilation[0],
                          j * stride[1] - padding[1] + q * dilation[1]]

  The filter is not flipped, and x is 0 outside. Channels and filters are split
  into consecutive groups; first is the first channel of the group of filter m.
reference: opcheck.reference.images:conv2d
dims:
  B: {default: 2, range: [1, 3], edges: [1, 3], model: [5, 16]}
  C: {default: 4, range: [1, 20], edges: [1, 3, 8, 17, 36], model: [64, 520]}
  M: {default: 8, range: [1, 20], edges: [1, 4, 17, 36], model: [64, 520]}
  H: {default: 5, range: [1, 20], edges: [1, 8, 17], model: [14, 56]}
  W: {default: 6, range: [1, 20], edges: [1, 7, 9, 33, 65], model: [14, 224]}
  KH: {default: 3, range: [1, 5], edges: [1, 5], model: [3, 7]}
  KW: {default: 2, range: [1, 5], edges: [1, 3], model: [3, 7]}
flexible_defaults: true
inputs:
  x: {shape: [B, C, H, W]}
  weight: {shape: [M, C/groups, KH, KW]}
  bias: {shape: [M], optional: true}
attrs:
  stride: {type: ints, default: [1, 1], range: [1, 3], edges: [[2, 3], [2, 1]]}
  padding: {type: ints, default: [0, 0], range: [0, 3], edges: [[1, 1], [3, 2]]}
  dilation: {type: ints, default: [1, 1], range: [1, 3], edges: [[2, 3]]}
  groups: {type: int, default: 1, range: [1, 4], edges: [2, 4]}
outputs:
  out:
    shape:
      - B
      - M
      - (H + 2*padding[0] - dilation[0]*(KH - 1) - 1) // stride[0] + 1
      - (W + 2*padding[1] - dilation[1]*(KW - 1) - 1) // stride[1] + 1
where:
  - len(stride) == len(padding) == len(dilation) == 2
  - stride >= 1 and dilation >= 1 and padding >= 0 and groups >= 1
  - KH >= 1 and KW >= 1
  - C % groups == 0
  - M % groups == 0
  - H + 2*padding[0] > dilation[0]*(KH - 1)
  - W + 2*padding[1] > dilation[1]*(KW - 1)
independent: B
dtypes: [float64, float32, float16, bfloat16]
