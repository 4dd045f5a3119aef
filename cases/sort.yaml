op: sort
extends: [reductions, reductions_extremes]
cases:
  # Short rows are often sorted by insertion, which is stable anyway.
  - name: stable
    inputs: {x: {shape: [2, 300], integers: [-3, 4]}}
    attrs: {stable: true}
    matrix: {descending: [false, true]}
    dtypes: [float32, bfloat16, int64, bool]
    grad: false
    tags: [quick]

  # A sort by bits puts -0 before 0, and a NaN with a sign first.
  - name: zeros_and_nan
    inputs: {x: {data: [0, -0.0, .nan, 1, 0, -.inf, -0.0, .nan, .inf, -1, 0]}}
    attrs: {stable: true}
    matrix: {descending: [false, true]}
    dtypes: [float32, float16]
    grad: false
    tags: [quick]

  # They differ only in their last bits, which a sort key of fewer bits loses.
  - name: close_together
    inputs: {x: {shape: [3, 17], uniform: [1, 1.0000001]}}
    dtypes: [float64]
    grad: false
    tags: [quick]
