op: gated_delta_rule
edges: true
cases:
  - name: empty_sequences_keep_their_state
    inputs: {q: {lod: {lengths: [[0, 3, 0, 2, 0]]}}, initial_state: {}}
    <<: &two_dtypes {dtypes: [float32, bfloat16, float16], max_dtypes: 2}

  - name: grad_through_out
    inputs: {initial_state: {}}
    grad_outputs: [out]
    <<: *two_dtypes
    tags: [quick]

  - name: grad_through_final_state
    inputs: {initial_state: {}}
    grad_outputs: [final_state]
    <<: *two_dtypes
    tags: [quick]

  # A square state still fits when it is transposed.
  - name: square_state
    dims: {K: 8, V: 8}
    inputs: {initial_state: {}}
    <<: *two_dtypes
    tags: [quick]

  # Kernels work on chunks of 64 rows, and this state outlives a chunk.
  - name: around_a_chunk
    dims: {G: 1, K: 16, V: 4}
    inputs:
      q: {lod: {lengths: [[63, 64, 1, 131]]}}
      g: {uniform: [-0.01, 0]}
      beta: {uniform: [0.05, 0.4]}
      initial_state: {}
    tags: [quick]
    <<: *two_dtypes

  # The product of a chunk's decays underflows, so a kernel must not divide by it.
  - name: fast_decay
    dims: {G: 1}
    inputs: {q: {lod: {lengths: [[40, 3]]}}, g: {uniform: [-8, -2]}, initial_state: {}}
    tags: [quick]
    <<: *two_dtypes

  - name: no_decay_or_no_update
    inputs: {g: {data: 0}, beta: {set: [{at: [[1, 4]], value: 0}]}, initial_state: {}}
    <<: *two_dtypes
    tags: [quick]

  # The epsilon of the norm matters.
  - name: short_keys
    inputs: {k: {normal: [0, 0.001], set: [{at: [1], value: 0}]}}
    attrs: {use_qk_l2norm: true}
    dtypes: [float32, bfloat16]
    tags: [quick]

  - name: decode
    dims: {G: 1, H: 2, K: 128, V: 128}
    inputs: {q: {lod: {lengths: [[1, 1]]}}, g: {dtype: float32}, initial_state: {dtype: float32}}
    attrs: {use_qk_l2norm: true}
    dtypes: &real [bfloat16, float16, float32]
    max_dtypes: 1
    grad: false
    tags: [quick]

  - name: prefill
    dims: {G: 1, K: 64, V: 128}
    inputs: {q: {lod: {lengths: [[70, 5]]}}, g: {uniform: [-0.05, 0]}, initial_state: {}}
    attrs: {use_qk_l2norm: true}
    dtypes: *real
    max_dtypes: 1
    grad: false
    tags: [quick]

  - name: model_sized
    dims: {G: 2, H: 4, K: 128, V: 128}
    inputs: {q: {lod: {lengths: [[530, 1, 77]]}}, g: {uniform: [-0.02, 0]}, initial_state: {}}
    attrs: {use_qk_l2norm: true}
    dtypes: *real
    max_dtypes: 1
    tags: [deep, quick]
