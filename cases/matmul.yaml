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

  # A path for exactly 16 rows may drop the last K % 8 terms.
  - {name: whole_rows_and_a_tail, dims: {M: 16, K: 13, N: 16}, grad: false}

  # A batch index of 16 bits wraps, and leaves entries unwritten.
  - name: batch_past_16_bits
    dims: {batch_a: [65537], M: 2, K: 3, N: 2}
    matrix: {batch_b: [[], [65537]]}
    grad: false
    dtypes: &float32_first [float32, float16, bfloat16, float64]
    max_dtypes: 1
    tags: [quick]

  - name: one_matrix_per_head
    dims: {batch_a: [6, 12], batch_b: [6, 12], M: 17, K: 64, N: 24}
    dtypes: &float16_first [float16, bfloat16, float32, float64]
    max_dtypes: 1
    tags: [model]

  - name: batch_of_whole_tiles
    dims: {batch_a: [130], batch_b: [130], M: 16, K: 32, N: 16}
    dtypes: &bfloat16_first [bfloat16, float16, float32, float64]
    max_dtypes: 1
    tags: [quick]

  # A few rows against a large weight have kernels of their own.
  - name: decode_step
    dims: {K: 2048, N: 256}
    matrix: {M: [1, 4]}
    grad: false
    dtypes: *float16_first
    max_dtypes: 1
    tags: [quick]

  - name: matrix_times_vector
    dims: {M: 300, K: 1100, N: 1}
    grad: false
    dtypes: *float32_first
    max_dtypes: 1
    tags: [quick]

  - name: several_large_tiles
    dims: {M: 512, K: 320, N: 520}
    grad: false
    dtypes: *bfloat16_first
    max_dtypes: 1
    tags: [quick]

  - name: a_vocabulary_of_whole_tiles
    dims: {M: 16, K: 16, N: 66560}
    grad: false
    dtypes: *bfloat16_first
    max_dtypes: 1
    tags: [quick]
