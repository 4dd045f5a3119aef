op: index_add
extends: [indexing_axis, indexing_repeats]
cases:
  - name: many_positive_terms
    dims: {...: [3, 2], N: 4099}
    inputs: {index: {data: 1}, source: {uniform: [1, 1.06]}}
    attrs: {axis: 0}
    dtypes: [float32, float16, bfloat16]
    grad: false
    tags: [quick]

  - {name: alpha, attrs: {alpha: -0.3, axis: 0}, dtypes: [float64, float16], tags: [quick]}

  - name: many_scaled_terms
    dims: {...: [3, 2], N: 1037}
    inputs: {index: {data: 1}, source: {uniform: [1, 1.06]}}
    attrs: {axis: 0, alpha: 2}
    dtypes: [bfloat16]
    grad: false
    tags: [quick]
