extends: upsampling
meaning: |
  Along an axis of n elements that becomes one of m, out[i] is x at the position

      i * (n - 1) / (m - 1)                 with align_corners, or 0 if m is 1
      max((i + 0.5) / scale - 0.5, 0)       without it

  A null scale is m / n, and an axis that keeps its size is only copied. Between
  two elements, x is their weighted mean, and past the last it is the last. There
  is no filter against aliasing. It is not defined whether a NaN or an infinity
  with a weight of 0 has an effect.
reference: opcheck.reference.resampling:upsample_linear
inputs:
  x: {finite: true}
attrs:
  align_corners: {type: bool, default: false}
tolerance:
  # A position is rounded at its own size, and its fraction is a weight.
  growth: max(shape(x)[2:])
