op: upsample_nearest3d
extends: pooling
cases:
  - name: whole_factors
    inputs: {x: {shape: [2, 9, 2, 3, 5]}}
    matrix: {output_size: [[4, 6, 10], [2, 12, 15]]}
    tags: [quick]

  # The sizes are rounded down, so they give other positions than the scales do.
  - name: scales
    inputs: {x: {shape: [1, 2, 3, 7, 9]}}
    attrs: {output_size: [4, 4, 15], scales_d: 1.6, scales_h: 0.7, scales_w: 1.77}
