extends: upsampling
meaning: |
  Along an axis of n elements that becomes one of m:

      out[i] = x[min(floor(i / scale), n - 1)]

  A null scale is m / n. Kernels often round the scale or its inverse, and
  PyTorch may ignore the scale where m is n or 2 * n. An element for which either
  makes a difference is not judged.
reference: opcheck.reference.resampling:upsample_nearest
outputs:
  out:
    compare: opcheck.reference.resampling:are_nearest
    gradient_scale: opcheck.reference.resampling:nearest_gradient_scale
tolerance: {exact: true}
