op: adaptive_avg_pool3d
extends: pooling
cases:
  - name: uneven_windows
    inputs: {x: {shape: [2, 9, 5, 7, 10]}}
    attrs: {output_size: [3, 5, 4]}

  # The sum is beyond float16, and stalls in bfloat16.
  - name: global_mean
    inputs: {x: {shape: [1, 2, 9, 15, 16], uniform: [40, 42]}}
    attrs: {output_size: [1, 1, 1]}
    tags: [quick]
