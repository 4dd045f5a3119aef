op: matmul
edges: true
cases:
  # With equal sizes, a transposed operand or a swapped batch axis still gives the right shape.
  - name: square
    inputs: {a: {shape: [2, 2, 4, 4]}, b: {shape: [2, 2, 4, 4]}}

  - name: both_broadcast
    inputs: {a: {shape: [2, 1, 2, 3, 5]}, b: {shape: [3, 1, 5, 4]}}

  - name: tails_in_every_tile
    dims: {M: 33, K: 65, N: 17}

  - name: many_tiles
    dims: {M: 129, K: 515, N: 257}
    tags: [deep]

  - name: many_matrices
    dims: {batch_a: [1025], batch_b: [1025], M: 2, K: 3, N: 2}
    tags: [deep]

  - name: nothing_to_add
    dims: {K: 0}

  - name: no_rows
    dims: {M: 0}

  # A kernel that skips zeros loses 0 * NaN, and one that pads with them invents 0 * inf.
  - name: nonfinite_b
    inputs:
      a: {shape: [3, 9], set: [{at: [0, 0], value: 0}]}
      b: {shape: [9, 5], set: [{at: [0, 0], value: .nan}, {at: [8, 4], value: .inf}]}
    grad: false
    tags: [deep]

  - name: inner_sizes_differ
    inputs: {a: {shape: [3, 4]}, b: {shape: [5, 2]}}
    raises: true

  - name: batches_differ
    inputs: {a: {shape: [2, 3, 4]}, b: {shape: [3, 4, 5]}}
    raises: true

  # Long enough that a half accumulator stalls, even if it takes 16 products at a time.
  - name: long_positive_products
    dims: {M: 1, N: 2}
    matrix: {K: [8209, 16411]}
    inputs: {a: &positive {uniform: [1, 1.06]}, b: *positive}
    grad: false
