op: index_put
extends: indexing_list
cases:
  # 1 and -8 name the same row.
  - name: repeated_indices
    inputs: {x: {shape: [9, 4]}, indices: [{data: [1, 3, -8, 1, 8]}]}
    attrs: {accumulate: true}
    tags: [quick]

  - name: repeated_writes
    inputs: {x: {shape: [9, 4]}, indices: [{data: [1, 3, -8, 1, 8]}]}
    dtypes: [float32, int64]

  - name: broadcast_values
    inputs: {x: {shape: [2, 9, 4]}, indices: [{data: [7, -1, 0]}]}
    attrs: {axes: [1]}
    matrix: {offered: [[], [4], [3, 1]], accumulate: [false, true]}
    dtypes: [float32]
    tags: [quick]

  # A half accumulator stalls on the way.
  - name: many_positive_terms
    inputs: {x: {shape: [3]}, indices: [{shape: [4099], data: 1}], values: {uniform: [1, 1.06]}}
    attrs: {accumulate: true}
    dtypes: [float32, float16, bfloat16]
    grad: false
    tags: [quick]
