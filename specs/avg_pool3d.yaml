op: avg_pool3d
extends: [image3d, pooling]
summary: The mean of each window of a volume.
meaning: |
  Along each axis, window i starts at i * stride - padding. Its sum over x is
  divided by the number of its taps in x, or with count_include_pad by those in
  x and the padding, or else by divisor_override. The padding is at most half the kernel.

  With ceil_mode a last window may hang over the padding, if it starts before
  the end of x. What hangs over is never counted.
reference: opcheck.reference.images:avg_pool
attrs:
  kernel: {type: ints, default: [2, 2, 2], range: [1, 4], edges: [[3, 3, 3], [2, 1, 4]]}
  stride: {type: ints, default: [1, 1, 1], range: [1, 4], edges: [[2, 2, 2], [1, 2, 3]]}
  padding: {type: ints, default: [0, 0, 0], range: [0, 2], edges: [[1, 1, 1], [1, 0, 2]]}
  count_include_pad: {type: bool, default: true}
  divisor_override: {type: int, default: null, range: [1, 9], edges: [5]}
outputs:
  out:
    shape:
      - B
      - C
      - >-
        min(D + 2*padding[0] - kernel[0] + ceil_mode*(stride[0] - 1),
        D + padding[0] - 1) // stride[0] + 1
      - >-
        min(H + 2*padding[1] - kernel[1] + ceil_mode*(stride[1] - 1),
        H + padding[1] - 1) // stride[1] + 1
      - >-
        min(W + 2*padding[2] - kernel[2] + ceil_mode*(stride[2] - 1),
        W + padding[2] - 1) // stride[2] + 1
where:
  - len(kernel) == len(stride) == len(padding) == 3
  - D >= kernel[0]
  - H >= kernel[1]
  - W >= kernel[2]
  - divisor_override != 0
