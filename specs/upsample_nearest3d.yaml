op: upsample_nearest3d
extends: [image3d, nearest_upsampling]
summary: Resizes a volume by repeating or skipping elements.
attrs:
  output_size: {type: ints, default: [4, 7, 16], range: [1, 20], edges: [[1, 1, 1], [5, 2, 4], [2, 11, 19]]}
  scales_d: {type: float, default: null, edges: []}
  scales_h: {type: float, default: null, edges: []}
  scales_w: {type: float, default: null, edges: []}
where:
  - len(output_size) == 3
  - scales_d is null or scales_d > 0
  - scales_h is null or scales_h > 0
  - scales_w is null or scales_w > 0
