op: adaptive_max_pool3d
extends: [image3d, adaptive_max_pooling]
summary: The maxima of a given number of windows that cover a volume, and where they stand.
attrs:
  output_size: {type: ints, default: [2, 3, 4], range: [1, 9], edges: [[1, 1, 1], [5, 2, 9]]}
where:
  - len(output_size) == 3
