op: avg_pool1d
extends: [image1d, pooling]
summary: The mean of each window of a sequence.
meaning: |
  Window i starts at i * stride - padding. Its sum over x is
  divided by the number of its taps in x, or with count_include_pad by those in
  x and the padding. The padding is at most half the kernel.

  With ceil_mode a last window may hang over the padding, if it starts before
  the end of x. What hangs over is never counted.
reference: opcheck.reference.images:avg_pool
attrs:
  kernel: {type: ints, default: [2], range: [1, 4], edges: [[3], [4]]}
  stride: {type: ints, default: [1], range: [1, 4], edges: [[2], [3]]}
  padding: {type: ints, default: [0], range: [0, 2], edges: [[1], [2]]}
  count_include_pad: {type: bool, default: true}
outputs:
  out:
    shape:
      - B
      - C
      - >-
        min(L + 2*padding[0] - kernel[0] + ceil_mode*(stride[0] - 1),
        L + padding[0] - 1) // stride[0] + 1
where:
  - len(kernel) == len(stride) == len(padding) == 1
  - L >= 1 and L + 2*padding[0] + ceil_mode*(stride[0] - 1) >= kernel[0]
