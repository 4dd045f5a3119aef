op: attention
edges: true
cases:
  # A kernel that masks before it scales turns -inf into NaN or +inf.
  - name: causal_scale
    dims: {B: 1, H: 2, G: 2, S: 4, L: 4}
    attrs: {causal: true}
    matrix: {scale: [0, -0.5]}

  - name: masked_scale
    dims: {B: 1, S: 3, L: 4}
    inputs:
      mask: {set: [{at: [0, 0], value: -.inf}, {at: [null, 2], value: -.inf}]}
    grad: [q, k, v]
    matrix: {scale: [null, 0, -0.5]}

  - name: causal_rectangle
    dims: {B: 1, L: 4}
    attrs: {causal: true}
    matrix: {S: [1, 7]}

  # Query 1 sees no key. With causal, nor does query 0.
  - name: masked_out_row
    dims: {B: 1}
    inputs:
      mask: {set: [{at: [1, null], value: -.inf}, {at: [0, 0], value: -.inf}]}
    grad: [q, k, v]
    matrix: {causal: [false, true]}

  # An online softmax meets whole blocks of hidden keys before the first that it sees.
  - name: only_the_last_key
    dims: {B: 1, H: 1, G: 1, S: 2, L: 130}
    inputs:
      mask: {set: [{at: all, value: -.inf}, {at: [null, 129], value: 0}]}
    grad: [q, k, v]

  # A hidden key stays hidden, even where all the others score below a stand-in such as -1e4.
  - name: far_below_zero
    dims: {B: 1, H: 2, G: 1, S: 4, L: 4}
    inputs:
      mask: {uniform: [-30002, -30000]}
    attrs: {causal: true}
    dtypes: [float64, float32]

  # A later key stays hidden too, even where it scores more than such a stand-in above the others.
  - name: loud_later_key
    dims: {B: 1, H: 1, G: 1, S: 2, L: 2, E: 1}
    inputs: {q: {data: 1}, k: {set: [{at: last, value: 20000}]}}
    attrs: {causal: true}
    dtypes: [float64, float32]
    grad: false

  - {name: narrow_values, dims: {B: 1, H: 6, G: 3, E: 8, F: 3}}
  - {name: no_keys, dims: {L: 0}}
  - {name: no_queries, dims: {S: 0}}

  - name: many_blocks
    dims: {B: 1, H: 1, G: 1, S: 520, L: 530, E: 8}
    attrs: {causal: true}
    dtypes: [float32]
    tags: [deep]

  - name: nan_in_a_query
    inputs: {q: {set: [{at: middle, value: .nan}]}}
    matrix: {causal: [false, true], L: [5, 33]}
    grad: false
    tags: [quick]

  - name: nan_in_a_key
    inputs: {k: {set: [{at: first, value: .nan}]}}
    matrix: {L: [1, 5, 33]}
    grad: false
    tags: [quick]

  - name: nan_in_a_value
    inputs: {v: {set: [{at: last, value: .nan}]}}
    grad: false
    tags: [quick]

  - {name: heads_not_in_groups, dims: {H: 4, G: 3}, raises: true}

  - name: other_key_width
    inputs: {q: {shape: [2, 4, 3, 4]}, k: {shape: [2, 2, 5, 3]}}
    raises: true

  # One query has a path of its own, which may walk v with the strides of k.
  - {name: decode_step, dims: {B: 2, H: 4, G: 2, S: 1, L: 9, E: 64}, tags: [model]}

  # A tile over the head that is fixed at 64 ignores the rest.
  - {name: head_size_128, dims: {B: 1, H: 2, G: 2, S: 3, L: 5, E: 128}, tags: [quick]}

  # A long cache is split among several blocks, whose results are then merged.
  - name: decode_on_a_long_cache
    dims: {B: 1, H: 8, G: 2, S: 1, L: 1100, E: 64}
    grad: false
    dtypes: &float16_first [float16, bfloat16, float32, float64]
    max_dtypes: 1
    tags: [model]

  - name: decode_on_a_padded_cache
    dims: {B: 1, H: 16, G: 1, S: 1, L: 2100, E: 128}
    inputs: {mask: {set: [{at: [null, [0, 1100]], value: -.inf}]}}
    grad: false
    dtypes: &bfloat16_first [bfloat16, float16, float32, float64]
    max_dtypes: 1
    tags: [quick]

  - name: decode_with_wide_heads
    dims: {B: 1, H: 2, G: 1, S: 1, L: 1030, E: 256}
    grad: false
    dtypes: &float32_first [float32, float16, bfloat16, float64]
    max_dtypes: 1
    tags: [quick]

  - name: prefill
    dims: {B: 1, H: 1, G: 1, S: 1040, L: 1040, E: 64}
    matrix: {causal: [false, true]}
    grad: false
    dtypes: *bfloat16_first
    max_dtypes: 1
    tags: [quick]

  # Fused kernels are compiled for each head size, with other tiles, and pad the sizes between.
  - name: head_sizes
    dims: {B: 1, H: 1, G: 1, S: 135, L: 135}
    matrix: {E: [64, 80, 96, 128, 256], causal: [false, true]}
    dtypes: *float16_first
    max_dtypes: 1
    tags: [quick]

  - name: head_sizes_with_a_mask
    dims: {B: 1, H: 2, G: 1, S: 40, L: 200}
    inputs: {mask: {set: [{at: [null, [0, 130]], value: -.inf}]}}
    matrix: {E: [64, 128, 256]}
    grad: [q, k, v]
    dtypes: *bfloat16_first
    max_dtypes: 1
    tags: [quick]

  - name: latent_heads
    dims: {B: 1, H: 2, G: 2, S: 70, L: 70, E: 192, F: 128}
    attrs: {causal: true}
    dtypes: *bfloat16_first
    max_dtypes: 1
    tags: [quick]

  - name: many_heads
    dims: {B: 5, H: 12, S: 20, L: 20, E: 64}
    matrix: {G: [1, 12]}
    attrs: {causal: true}
    dtypes: *float32_first
    max_dtypes: 1
    tags: [quick]

  # With equal sizes, a mask also fits along the wrong axis. Some of its rows hide every key.
  - name: broadcast_attn_mask
    dims: {B: 4, H: 4, S: 4, L: 4}
    inputs: {attn_mask: {}}
    matrix: {mask_shape: [[4, 4], [4, 1], [4, 4, 4], [4, 1, 1, 4], [4, 1, 4, 4], [4, 4, 4, 4]]}
    dtypes: [float32, bfloat16]
    tags: [quick]

  - name: broadcast_attn_bias
    dims: {B: 4, H: 4, S: 4, L: 4}
    inputs: {attn_bias: {set: [{at: first, value: -.inf}]}}
    matrix: {bias_shape: [[4, 1, 4], [4, 1, 1, 4], [4, 1, 4, 4], [1, 4, 4, 4]]}
    grad: [q, k, v]
    dtypes: [float32, float16]
    tags: [quick]

  # The first sequence is padded on the left, so its first queries see no key.
  - name: left_padding
    dims: {B: 2, S: 9, L: 9}
    inputs: {attn_mask: {data: true, set: [{at: [0, 0, null, [0, 3]], value: 0}]}}
    attrs: {causal: true}

  # A hidden key stays hidden, even where it scores more than a stand-in such as 1e4 above the rest.
  - name: loud_hidden_key
    dims: {B: 1, H: 1, G: 1, S: 1, L: 2, E: 1}
    inputs: {q: {data: 1}, k: {set: [{at: last, value: 20000}]}, attn_mask: {data: [[true, false]]}}
    dtypes: [float32]
    grad: false
    tags: [quick]

  - name: padded_batch
    dims: {B: 2, H: 4, G: 2, S: 40, L: 200, E: 64}
    inputs: {attn_mask: {set: [{at: [1, 0, null, [0, 130]], value: 0}, {at: [0, 0, 7], value: 0}]}}
    dtypes: *bfloat16_first
    max_dtypes: 1
    tags: [quick]
