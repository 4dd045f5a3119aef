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
explore_where:
  # Either the step is exact in float32, or no product but the first comes near a whole number.
  - >-
    1024 * H % output_size[0] == 0 and H < 8192
    or gcd(H, output_size[0]) == 1 and H * output_size[0] < 2**22
  - >-
    1024 * W % output_size[1] == 0 and W < 8192
    or gcd(W, output_size[1]) == 1 and W * output_size[1] < 2**22
