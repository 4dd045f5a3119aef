extends: [image2d, max_pooling]
attrs:
  kernel: {type: ints, default: [2, 2], range: [1, 4], edges: [[3, 3], [1, 4]]}
  stride: {type: ints, default: [1, 1], range: [1, 4], edges: [[2, 2], [2, 3]]}
  padding: {type: ints, default: [0, 0], range: [0, 2], edges: [[1, 1], [0, 2]]}
  dilation: {type: ints, default: [1, 1], range: [1, 3], edges: [[1, 3]]}
outputs:
  out:
    shape:
      - B
      - C
      - >-
        min(H + 2*padding[0] - dilation[0]*(kernel[0] - 1) - 1 + ceil_mode*(stride[0] - 1),
        H + padding[0] - 1) // stride[0] + 1
      - >-
        min(W + 2*padding[1] - dilation[1]*(kernel[1] - 1) - 1 + ceil_mode*(stride[1] - 1),
        W + padding[1] - 1) // stride[1] + 1
where:
  - len(kernel) == len(stride) == len(padding) == len(dilation) == 2
  - H >= 1 and H + 2*padding[0] + ceil_mode*(stride[0] - 1) > dilation[0]*(kernel[0] - 1)
  - W >= 1 and W + 2*padding[1] + ceil_mode*(stride[1] - 1) > dilation[1]*(kernel[1] - 1)
