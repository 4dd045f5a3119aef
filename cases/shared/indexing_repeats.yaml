# For an op that adds up terms, or gradients, at an index that repeats.
cases:
  - {name: repeated_indices, dims: {...: [3, 4], N: 19}, tags: [quick]}

  # A half accumulator stalls on the way.
  - name: many_positive_terms
    dims: {...: [3], N: 4099}
    inputs: {index: {data: 1}}
    dtypes: [float32, float16, bfloat16]
    tags: [quick, one_signed]
