op: varlen_attention
edges: true
cases:
  # A kernel that masks before it scales turns -inf into NaN or +inf.
  - name: causal_self_attention
    inputs:
      q: &same {lod: {lengths: [[4, 1, 3]]}}
      k: *same
    attrs: {causal: true}
    matrix: {scale: [null, 0, -0.5]}

  - name: decoding
    inputs:
      q: {lod: {lengths: [[1, 1, 2]]}}
      k: {lod: {lengths: [[6, 17, 5]]}}
    attrs: {causal: true}

  # The first queries of sequence 0 see no key under causal; those of sequence 1 never do.
  - name: more_queries_than_keys
    inputs:
      q: {lod: {lengths: [[5, 2, 0, 3]]}}
      k: {lod: {lengths: [[2, 0, 3, 3]]}}
    matrix: {causal: [false, true]}

  - {name: narrow_values, dims: {H: 6, G: 3, E: 8, F: 3}}

  - name: many_blocks
    dims: {H: 1, G: 1, E: 8}
    inputs:
      q: {lod: {lengths: [[3, 270]]}}
      k: {lod: {lengths: [[2, 530]]}}
    attrs: {causal: true}
    dtypes: [float32]
    tags: [deep]

  - name: nan_in_a_query
    inputs: {q: {set: [{at: middle, value: .nan}]}}
    matrix: {causal: [false, true]}
    grad: false
    tags: [quick]

  # Masking the other sequences out, in place of skipping them, lets their NaN in.
  - name: nan_in_a_key_and_a_value
    inputs:
      k: {set: [{at: first, value: .nan}]}
      v: {set: [{at: last, value: .nan}]}
    grad: false
    tags: [quick]

  - {name: heads_not_in_groups, dims: {H: 4, G: 3}, raises: true}

  - name: other_number_of_sequences
    inputs:
      q: {lod: {lengths: [[2, 3]]}}
      k: {lod: {lengths: [[2, 1, 2]]}}
    raises: true

  - name: decode_on_long_caches
    dims: {H: 8, G: 2, E: 128}
    inputs: {q: {lod: {lengths: [[1, 1, 1]]}}, k: {lod: {lengths: [[257, 1100, 16]]}}}
    attrs: {causal: true}
    grad: false
    dtypes: &float16_first [float16, bfloat16, float32, float64]
    max_dtypes: 1
    tags: [model]

  - name: prefill_beside_decode
    dims: {H: 2, G: 1}
    inputs: {q: {lod: {lengths: [[1, 135, 64]]}}, k: {lod: {lengths: [[70, 135, 200]]}}}
    matrix: {E: [64, 128, 256], causal: [false, true]}
    dtypes: &bfloat16_first [bfloat16, float16, float32, float64]
    max_dtypes: 1
    tags: [quick]
