extends: upsampling
meaning: |
  Along an axis of n elements that becomes one of m:

      out[i] = x[min(floor(i * step), n - 1)]

  step is 1 / scale if that axis has a scale, and otherwise n / m. As in PyTorch,
  step and the product are rounded to float32. Generated cases keep to sizes at
  which exact arithmetic picks the same elements.
reference: opcheck.reference.resampling:upsample_nearest
tolerance: {exact: true}
