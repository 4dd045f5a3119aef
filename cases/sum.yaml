op: sum
extends: [reductions_axes, reductions_sums, reductions_integers]
cases:
  # A float32 result must not have passed through the dtype of x.
  - name: wider_result
    inputs: {x: {shape: [3, 777], uniform: [100, 200]}}
    attrs: {axes: [1], out_dtype: float32}
    dtypes: [float16, bfloat16]
    tags: [quick]

  - name: bool_result
    inputs: {x: {data: [[0.5, -0.5], [0, 0]]}}
    attrs: {axes: [1], out_dtype: bool}
    dtypes: [float32]
    grad: false
    tags: [quick]

  # A half-type result must not be added up in that type.
  - name: narrower_result
    inputs: {x: {shape: [777, 2], uniform: [1, 1.06]}}
    attrs: {axes: [0], out_dtype: bfloat16}
    dtypes: [float32]
    grad: false
    tags: [quick]
