op: avg_pool2d
summary: The mean of each window of an image.
meaning: |
  Along each axis, window i starts at i * stride - padding. Its sum over x is
  divided by the number of its taps in x, or with count_include_pad by those in
  x and the padding, or else by divisor_override. The padding is at most half
  the kernel.

  With ceil_mode a last window may hang over the padding, if it starts before
  the end of x. What hangs over is never counted.
reference: opcheck.reference.images:avg_pool2d
dims:
  B: {default: 2, range: [1, 3], edges: [1, 3], model: [5, 16]}
  C: {default: 3, range: [1, 20], edges: [1, 8, 17, 33], model: [64, 520]}
  H: {default: 5, range: [1, 20], edges: [1, 2, 8, 17], model: [28, 112]}
  W: {default: 6, range: [1, 20], edges: [1, 7, 9, 33, 65], model: [28, 112]}
flexible_defaults: true
inputs:
  x: {shape: [B, C, H, W]}
attrs:
  kernel: {type: ints, default: [2, 2], range: [1, 5], edges: [[3, 3], [1, 4], [5, 2]]}
  stride: {type: ints, default: [1, 1], range: [1, 4], edges: [[2, 2], [3, 2], [1, 4]]}
  padding: {type: ints, default: [0, 0], range: [0, 2], edges: [[1, 1], [0, 1]]}
  ceil_mode: {type: bool, default: false}
  count_include_pad: {type: bool, default: true}
  divisor_override: {type: int, default: null, range: [1, 9], edges: [5], added: true}
outputs:
  out:
    shape:
      - B
      - C
      - >-
        min(H + 2*padding[0] - kernel[0] + ceil_mode*(stride[0] - 1), H + padding[0] - 1)
        // stride[0] + 1
      - >-
        min(W + 2*padding[1] - kernel[1] + ceil_mode*(stride[1] - 1), W + padding[1] - 1)
        // stride[1] + 1
where:
  - len(kernel) == len(stride) == len(padding) == 2
  - kernel >= 1 and stride >= 1
  - 0 <= 2*padding <= kernel
  - H >= 1 and H + 2*padding[0] + ceil_mode*(stride[0] - 1) >= kernel[0]
  - W >= 1 and W + 2*padding[1] + ceil_mode*(stride[1] - 1) >= kernel[1]
  - divisor_override != 0
independent: B
dtypes: [float64, float32, float16, bfloat16]
