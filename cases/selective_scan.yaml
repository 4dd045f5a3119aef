op: selective_scan
edges: true
cases:
  - name: empty_sequences_keep_their_state
    inputs:
      x: {lod: {lengths: [[0, 3, 0, 2, 0]]}}
      h0: {}

  - {name: grad_through_out, inputs: {h0: {}}, grad_outputs: [out]}
  - {name: grad_through_h_n, inputs: {h0: {}}, grad_outputs: [h_n]}

  # The product of the decays underflows, so a scan must not divide by it.
  - name: fast_decay
    dims: {C: 2}
    inputs:
      x: {lod: {lengths: [[40, 3]]}}
      delta: {uniform: [2, 6]}
      a: {uniform: [-16, -4]}
      h0: {}

  # The state outlives any chunk, and a half type cannot hold a decay so close to 1.
  - name: slow_decay
    dims: {C: 2}
    inputs: &slow
      x: {lod: {lengths: [[2, 140]]}}
      delta: {uniform: [0.001, 0.01]}
      a: {uniform: [-0.2, -0.05]}
      h0: {}

  - name: many_chunks
    dims: {C: 2}
    inputs: {<<: *slow, x: {lod: {lengths: [[2100, 3]]}}}
    dtypes: [float32, bfloat16]
    grad: [a, h0]
    max_dtypes: 1
    tags: [quick]

  - name: other_state_size
    inputs:
      b: {shape: [5, 3], lod: {lengths: [[2, 3]]}}
      a: {shape: [4, 2]}
    raises: true

  - name: past_a_chunk_of_2048
    dims: {C: 2, S: 16}
    inputs: {x: {lod: {lengths: [[2100, 3]]}}}
    grad: false
    dtypes: &float32_first [float32, float16, bfloat16, float64]
    max_dtypes: 1
    tags: [quick]
