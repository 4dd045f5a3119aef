op: quantized_matmul
edges: true
cases:
  # The last group has 1, 8 or 64 columns. With 1, the last byte is half empty.
  - name: partial_last_group
    dims: {N: 64}
    inputs: {zero_points: {}}
    attrs: {group_size: 128}
    matrix: {K: [129, 136, 320], weight_dtype: [uint4, int8]}
    <<: &two_dtypes {dtypes: [float32, bfloat16, float16], max_dtypes: 2}
    tags: [quick]
  - name: partial_last_group_symmetric
    attrs: {group_size: 32}
    matrix: {K: [33, 80], weight_dtype: [uint4, int4]}
    <<: *two_dtypes
    tags: [quick]

  # Whole groups, but no whole tiles of 128 or 256 columns. One row has a kernel of its own.
  - name: partial_last_tile
    dims: {N: 16}
    inputs: {zero_points: {}}
    attrs: {group_size: 32}
    matrix: {K: [160, 448], M: [1, 16]}
    dtypes: [float16, bfloat16, float32]
    max_dtypes: 2
    tags: [quick]

  - name: partial_last_tile_per_channel
    dims: {N: 16, K: 208}
    matrix: {weight_dtype: [int4, int8]}
    <<: *two_dtypes
    tags: [quick]

  # With as many groups as rows, scales along the wrong axis still fit.
  - name: square_scales
    dims: {N: 8, K: 256}
    inputs: {zero_points: {}}
    attrs: {group_size: 32}
  - {name: square_weight, dims: {M: 32, N: 32, K: 32}}

  # Q4_0 and others store scales of either sign.
  - name: signed_scales
    inputs: {scales: {uniform: [-0.05, 0.05], set: [{at: first, value: 0}]}}
    attrs: {group_size: 32}

  # The sum of x * weight is beyond float16 until it is scaled.
  - name: large_activations
    inputs: {x: {uniform: [0, 200]}, scales: {uniform: [0.0005, 0.002]}, zero_points: {}}
    attrs: {weight_dtype: uint8}

  # GPT-OSS has a hidden size of 2880, and Falcon 4544: neither is a multiple of 128.
  - name: hidden_sizes
    dims: {M: 1, N: 16}
    inputs: {zero_points: {}}
    attrs: {group_size: 64}
    matrix: {K: [2880, 4096, 4544]}
    dtypes: &real [float16, bfloat16, float32]
    max_dtypes: 1
    tags: [quick]

  - name: whole_tiles
    dims: {M: 70, N: 128}
    attrs: {group_size: 64}
    matrix: {K: [256, 320]}
    dtypes: *real
    max_dtypes: 1
    tags: [quick]

  - name: model_sized
    dims: {K: 11008, N: 192}
    inputs: {zero_points: {}, bias: {}}
    attrs: {group_size: 128}
    matrix: {M: [1, 130]}
    dtypes: *real
    max_dtypes: 1
    tags: [deep, quick]

  - {name: no_rows, dims: {M: 0}}
