op: mean
extends: [reductions_axes, reductions_sums]
cases:
  # The sum is beyond float16, and the mean is not.
  - name: large_sum
    inputs: {x: {shape: [3, 777], uniform: [100, 200]}}
    dtypes: [float16]
    tags: [quick]

  - name: of_integers
    inputs: {x: {shape: [3, 67], uniform: [-50, 120]}}
    attrs: {axes: [1], out_dtype: float32}
    dtypes: [int64, int8, bool]
    tags: [quick]

  # A half-type result must not be added up in that type.
  - name: narrower_result
    inputs: {x: {shape: [777, 2], uniform: [1, 1.06]}}
    attrs: {axes: [0], out_dtype: bfloat16}
    dtypes: [float32]
    grad: false
    tags: [quick]
