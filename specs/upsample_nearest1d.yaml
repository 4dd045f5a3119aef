op: upsample_nearest1d
extends: [image1d, nearest_upsampling]
summary: Resizes a sequence by repeating or skipping elements.
attrs:
  output_size: {type: ints, default: [16], range: [1, 20], edges: [[1], [4], [19]]}
  scales_w: {type: float, default: null, edges: []}
where:
  - len(output_size) == 1
  - scales_w is null or scales_w > 0
