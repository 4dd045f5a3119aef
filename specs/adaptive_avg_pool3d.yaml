op: adaptive_avg_pool3d
extends: [image3d, adaptive_pooling]
summary: The means of a given number of windows that cover a volume.
attrs:
  output_size: {type: ints, default: [2, 3, 4], range: [1, 9], edges: [[1, 1, 1], [5, 2, 9]]}
where:
  - len(output_size) == 3
