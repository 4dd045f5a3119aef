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
explore_where:
  # Either the step is exact in float32, or no product but the first comes near a whole number.
  - >-
    1024 * D % output_size[0] == 0 and D < 8192
    or gcd(D, output_size[0]) == 1 and D * output_size[0] < 2**22
  - >-
    1024 * H % output_size[1] == 0 and H < 8192
    or gcd(H, output_size[1]) == 1 and H * output_size[1] < 2**22
  - >-
    1024 * W % output_size[2] == 0 and W < 8192
    or gcd(W, output_size[2]) == 1 and W * output_size[2] < 2**22
