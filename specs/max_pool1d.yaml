op: max_pool1d
extends: [image1d, max_pooling]
summary: The maximum of each window of a sequence.
attrs:
  kernel: {type: ints, default: [2], range: [1, 4], edges: [[3], [4]]}
  stride: {type: ints, default: [1], range: [1, 4], edges: [[2], [3]]}
  padding: {type: ints, default: [0], range: [0, 2], edges: [[1], [2]]}
  dilation: {type: ints, default: [1], range: [1, 3], edges: [[3]]}
outputs:
  out:
    shape:
      - B
      - C
      - >-
        min(L + 2*padding[0] - dilation[0]*(kernel[0] - 1) - 1 + ceil_mode*(stride[0] - 1),
        L + padding[0] - 1) // stride[0] + 1
where:
  - len(kernel) == len(stride) == len(padding) == len(dilation) == 1
  - L >= 1 and L + 2*padding[0] + ceil_mode*(stride[0] - 1) > dilation[0]*(kernel[0] - 1)
