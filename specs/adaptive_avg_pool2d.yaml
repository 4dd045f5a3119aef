op: adaptive_avg_pool2d
extends: [image2d, adaptive_pooling]
summary: The means of a given number of windows that cover an image.
attrs:
  output_size: {type: ints, default: [3, 4], range: [1, 9], edges: [[1, 1], [2, 9]]}
where:
  - len(output_size) == 2
