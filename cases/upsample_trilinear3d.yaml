op: upsample_trilinear3d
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
    matrix: {align_corners: [false, true]}

  - name: nan_reaches_its_neighbours_only
    inputs: {x: {shape: [1, 2, 5, 5, 5], set: [{at: [0, 1, 2, 2, 2], value: .nan}]}}
    attrs: {output_size: [10, 10, 10]}
    grad: false
    dtypes: [float32]
    tags: [deep]

  - name: scales_that_keep_or_double_a_size
    inputs: {x: {shape: [1, 2, 3, 4, 4]}}
    attrs: {output_size: [3, 8, 4], scales_d: 1.3, scales_h: 2.2, scales_w: 1.2}
    dtypes: [float32]
