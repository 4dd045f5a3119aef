op: grid_sampler_2d
extends: image2d
summary: Reads an image at the points of a grid.
meaning: |
  grid[b, i, j] holds a column and then a row. -1 and 1 are the centres of the
  first and the last element with align_corners, and their outer edges without.

  nearest reads one element, and a tie goes to the even one. A point that misses
  a tie by only a rounding of float32 is not judged. bilinear weighs 2 by 2
  elements, and bicubic 4 by 4, with the cubic filter of a = -0.75.

  Outside the image, zeros reads 0, border reads the nearest element, and
  reflection mirrors at -1 and 1. bicubic applies this to each of its elements,
  and the other modes to the point. A NaN or an infinity in grid is not defined,
  and nor is the effect of one in x that has a weight of 0.
reference: opcheck.reference.resampling:grid_sampler_2d
dims:
  OH: {default: 3, range: [1, 9], edges: [1], model: [14]}
  OW: {default: 4, range: [1, 20], edges: [1, 17], model: [56]}
inputs:
  x: {finite: true}
  grid: {shape: [B, OH, OW, 2], uniform: [-1.5, 1.5], finite: true}
attrs:
  interpolation_mode: {choices: [bilinear, nearest, bicubic], default: bilinear}
  padding_mode: {choices: [zeros, border, reflection], default: zeros}
  align_corners: {type: bool, default: false}
outputs:
  out:
    shape: [B, C, OH, OW]
    compare: opcheck.reference.resampling:are_sampled
    compare_if: interpolation_mode == 'nearest'
    gradient_scale: opcheck.reference.resampling:sampled_gradient_scale
where:
  - H >= 1 and W >= 1
tolerance:
  exact: interpolation_mode == 'nearest'
  # The gradient of grid is a difference of elements of x, which may all be alike.
  grad_floor: max(abs(x)) * max(H, W) * sqrt(C) * (4 if interpolation_mode == 'bicubic' else 1)
