op: grid_sampler_2d
extends: pooling
cases:
  # Points lie inside, on the border and several reflections away.
  - name: every_mode
    dims: {B: 2, C: 2, OH: 5, OW: 19}
    inputs: {grid: {normal: [0, 2]}}
    matrix:
      interpolation_mode: [bilinear, nearest, bicubic]
      padding_mode: [zeros, border, reflection]
      align_corners: [false, true]
    dtypes: [float32, float64, bfloat16, float16]
    max_dtypes: 1
    tags: [quick]

  # These points lie half way between two elements, in exact arithmetic.
  - name: ties_go_to_even
    inputs:
      x: {shape: [1, 2, 4, 4]}
      grid: {data: [[[[-1, -0.5], [-0.5, 0], [0, 0.5], [0.5, -1], [1, 0], [0, 1]]]]}
    attrs: {interpolation_mode: nearest}
    grad: false
    tags: [quick]

  - name: far_outside
    inputs: {grid: {set: [{at: first, value: 60000}, {at: last, value: -60000}]}}
    matrix: {padding_mode: [zeros, border]}
    grad: false
    dtypes: [float32]
    tags: [quick]

  # With align_corners, both edges of such an axis lie in one place.
  - name: reflected_in_one_column
    inputs: {x: {shape: [1, 2, 2, 1]}}
    attrs: {interpolation_mode: bicubic, padding_mode: reflection, align_corners: true}
    dtypes: [float64]
    tags: [quick]

  # An offset within this image does not fit into an integer as wide as a half type.
  - name: offsets_beyond_16_bits
    dims: {B: 1, C: 1, H: 256, W: 160}
    inputs: {grid: {uniform: [-1, 1], set: [{at: [0, 0, 0, null], value: 0.875}]}}
    dtypes: [float16]
    grad: false
    tags: [quick]
