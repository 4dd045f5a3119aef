op: upsample_nearest2d
extends: [image2d, nearest_upsampling]
summary: Resizes an image by repeating or skipping elements.
attrs:
  output_size: {type: ints, default: [7, 16], range: [1, 20], edges: [[1, 1], [2, 4], [11, 19]]}
  scales_h: {type: float, default: null, edges: []}
  scales_w: {type: float, default: null, edges: []}
where:
  - len(output_size) == 2
  - scales_h is null or scales_h > 0
  - scales_w is null or scales_w > 0
