op: scatter_add
extends: [indexing_scatter, indexing_repeats]
cases:
  - name: many_positive_terms
    dims: {...: [3], N: 4099}
    inputs: {index: {data: 1}, src: {uniform: [1, 1.06]}}
    dtypes: [float32, float16, bfloat16]
    grad: false
    tags: [quick]
