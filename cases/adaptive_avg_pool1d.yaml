op: adaptive_avg_pool1d
extends: pooling
cases:
  - name: uneven_windows
    inputs: {x: {shape: [2, 9, 10]}}
    attrs: {output_size: [4]}

  # The sum is beyond float16, and stalls in bfloat16.
  - name: global_mean
    inputs: {x: {shape: [1, 2, 2100], uniform: [40, 42]}}
    attrs: {output_size: [1]}
    tags: [quick]
