op: adaptive_avg_pool1d
extends: [image1d, adaptive_pooling]
summary: The means of a given number of windows that cover a sequence.
attrs:
  output_size: {type: ints, default: [4], range: [1, 9], edges: [[1], [9]]}
where:
  - len(output_size) == 1
