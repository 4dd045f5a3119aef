op: causal_conv1d_with_state
edges: true
cases:
  # Each length up to the filter's. The state's gradient comes through either output.
  - name: shorter_than_the_filter
    inputs: &short
      x: {lod: {lengths: [[1, 0, 6, 2, 3, 4]]}}
      bias: {}
      initial_state: {}
    matrix: {activation: [identity, silu]}
    <<: &two_dtypes {dtypes: [float32, bfloat16, float16], max_dtypes: 2}

  - name: grad_through_out
    inputs: *short
    grad_outputs: [out]
    <<: *two_dtypes
    tags: [quick]

  - name: grad_through_final_state
    inputs: *short
    grad_outputs: [final_state]
    <<: *two_dtypes
    tags: [quick]

  # A kernel for dense batches takes only sequences of one length.
  - name: chunk_of_one
    inputs: {x: {lod: {lengths: [[1, 1]]}}, initial_state: {}}
    <<: *two_dtypes
  - name: chunk_of_two
    inputs: {x: {lod: {lengths: [[2, 2]]}}, initial_state: {}}
    <<: *two_dtypes
    tags: [quick]

  - name: long_filter
    dims: {K: 9}
    inputs: *short
    <<: *two_dtypes
    tags: [quick]

  - name: no_state_to_keep
    dims: {K: 1}
    inputs: *short
    <<: *two_dtypes
    tags: [quick]

  # exp(-z) overflows in silu, on the way to an ordinary result.
  - name: saturated_silu
    inputs: {bias: {data: [-800, -95, -20, 20, 95, 800]}, initial_state: {}}
    attrs: {activation: silu}
    <<: *two_dtypes
    tags: [quick]

  - name: decode
    dims: {C: 4096}
    inputs: {x: {lod: {lengths: [[1, 1, 1]]}}, bias: {}, initial_state: {}}
    attrs: {activation: silu}
    dtypes: &real [bfloat16, float16, float32]
    max_dtypes: 1
    tags: [quick]

  # The final state of the first and the third sequence straddles two blocks of 1024 or 128 rows.
  - name: prefill
    dims: {C: 24}
    inputs: {x: {lod: {lengths: [[2049, 1, 130, 64]]}}, bias: {}, initial_state: {}}
    attrs: {activation: silu}
    dtypes: *real
    max_dtypes: 1
    tags: [quick]

  - name: state_of_the_filters_length
    dims: {N: 3, K: 4, C: 5}
    inputs: {weight: {shape: [4, 5]}, initial_state: {shape: [3, 4, 5]}}
    raises: true
