op: prod
extends: reductions
cases:
  - {name: empty_axis, inputs: {x: {shape: [3, 0]}}, attrs: {axis: 1}, dtypes: [float32, int32], tags: [quick]}

  # A gradient that divides the product by a factor fails at these.
  - name: zeros
    inputs: {x: {data: [[2, 0, -3], [0, 5, 0], [-1, 2, 0.5]]}}
    attrs: {axis: 1}
    dtypes: [float64, float32, bfloat16]

  - name: one_zero
    inputs: {x: {data: [[2, 0, -3], [1.5, -1, 0.5]]}}
    dtypes: [float32]

  - name: beyond_the_dtype
    inputs: {x: {data: [[127, 125, 123, 121, 119, 117, 115, 113, 111], [3, 1, 2, 0, 5, 7, 1, 1, 2]]}}
    attrs: {axis: 1}
    dtypes: [int64, int32, int8, uint8]
    tags: [quick]

  - name: signs
    inputs: {x: {shape: [19, 3], integers: [-4, 5]}}
    attrs: {axis: 1}
    dtypes: [int16, bool]
    tags: [quick]

  - name: converted_first
    inputs: {x: {data: [[2.9, 1.9, 3.5], [0.5, 8, 2]]}}
    attrs: {axis: 1}
    matrix: {out_dtype: [int64, int32, int16, int8, uint8]}
    dtypes: [float32]
    grad: false
    tags: [quick]
