op: index
extends: indexing_list
cases:
  - {name: repeated_indices, dims: {...: [3, 4], N: 19}, tags: [quick]}

  # A half accumulator stalls on the way.
  - name: many_positive_terms
    inputs: {x: {shape: [3]}, indices: [{shape: [4099], data: 1}]}
    dtypes: [float32, float16, bfloat16]
    tags: [quick, one_signed]
