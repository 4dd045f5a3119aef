op: adaptive_max_pool2d
extends: [image2d, adaptive_pooling]
summary: The maxima of a given number of windows that cover an image, and where they stand.
meaning: |
  Along an axis of n elements, window i of m goes from floor(i * n / m) up to,
  but without, ceil((i + 1) * n / m). Windows may overlap, and differ in size.

  A NaN in a window is its maximum. indices holds row * W + column, for any of
  the tied elements. The gradient at a tie is not defined.
reference: opcheck.reference.images:adaptive_max_pool
attrs:
  output_size: {type: ints, default: [3, 4], range: [1, 9], edges: [[1, 1], [2, 9]]}
outputs:
  indices:
    shape: [B, C, "output_size[0]", "output_size[1]"]
    dtype: int64
    compare: opcheck.reference.images:are_adaptive_max_pool_indices
where:
  - len(output_size) == 2
tolerance: {exact: true}
