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

  # In float32, 41 times 2 / 82 is just below 1.
  - name: rounded_step
    inputs: {x: {shape: [1, 2, 2, 2, 2]}}
    attrs: {output_size: [3, 4, 82]}
    dtypes: [float32]
