op: adaptive_max_pool2d
extends: [image2d, adaptive_max_pooling]
summary: The maxima of a given number of windows that cover an image, and where they stand.
attrs:
  output_size: {type: ints, default: [3, 4], range: [1, 9], edges: [[1, 1], [2, 9]]}
where:
  - len(output_size) == 2
