op: linear
edges: sampled
cases:
  # With equal sizes, a weight that is not transposed still gives the right shape.
  - name: square
    inputs: {x: {shape: [2, 9, 9]}, weight: {shape: [9, 9]}, bias: {}}

  - {name: nothing_to_add, dims: {K: 0}, inputs: {bias: {}}, tags: [quick]}
  - {name: no_rows, dims: {...: [2, 0]}, inputs: {bias: {}}, tags: [quick]}

  # The gradients of the parameters add up over all rows.
  - name: many_rows
    inputs: {x: {shape: [2051, 3], uniform: [1, 1.06]}, bias: {}}
    dtypes: [bfloat16, float16]
    tags: [one_signed, quick]

  - name: decode_step
    dims: {...: [1, 1], K: 1024, N: 136}
    inputs: {bias: {}}
    grad: false
    dtypes: [bfloat16, float16, float32, float64]
    max_dtypes: 1
    tags: [quick]

  - name: inner_sizes_differ
    inputs: {x: {shape: [3, 4]}, weight: {shape: [2, 5]}}
    raises: true
