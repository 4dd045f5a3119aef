# Two tensors that broadcast, and that may differ in dtype.
extends: elementwise_axes
dims:
  y_axes: {default: axes}
inputs:
  y:
    shape: [...y_axes]
    dtype: [T, float32, bfloat16, float64, float16, int64, int32, int16, int8, uint8, bool]
