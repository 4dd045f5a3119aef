op: adaptive_avg_pool2d
extends: pooling
cases:
  - name: uneven_windows
    inputs: {x: {shape: [2, 9, 7, 10]}}
    attrs: {output_size: [5, 4]}

  # The sum is beyond float16, and stalls in bfloat16.
  - name: global_mean
    inputs: {x: {shape: [1, 2, 45, 47], uniform: [40, 42]}}
    attrs: {output_size: [1, 1]}
    tags: [quick]

  - name: last_layer
    dims: {B: 2, C: 520, H: 7, W: 7}
    attrs: {output_size: [1, 1]}
    dtypes: [bfloat16, float16, float32, float64]
    max_dtypes: 1
    tags: [model]
