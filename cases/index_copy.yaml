op: index_copy
extends: indexing_axis
cases:
  # As a static cache of keys is filled.
  - name: cache
    inputs: {x: {shape: [2, 2, 19, 8]}, index: {data: [17, 3, 4, 18]}}
    attrs: {axis: 2}
    tags: [quick]

  - name: repeated_indices
    inputs: {x: {shape: [9, 3]}, index: {data: [4, 4, 0, 4, 8]}}
    attrs: {axis: 0}
    dtypes: [float32, int64]
