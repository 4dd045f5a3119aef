op: cumulative_sum
extends: [reductions, reductions_integers]
cases:
  # Positions from an attention mask.
  - {name: mask, inputs: {x: {shape: [3, 777], integers: [0, 2]}}, dtypes: [int64, bool]}

  - name: long_first_axis
    inputs: {x: {shape: [777, 3], uniform: [1, 1.06]}}
    attrs: {axis: 0}
    dtypes: [float16, bfloat16]
    tags: [quick]
