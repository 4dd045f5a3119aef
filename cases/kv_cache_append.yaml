op: kv_cache_append
edges: true
cases:
  # As an index, -1 is the last slot of the cache or the one before its start.
  - name: padding_is_skipped
    dims: {S: 4, P: 3}
    inputs: {slot_mapping: {data: [-1, 5, -1, 2, -1]}}
    matrix: {cache_dtype: [auto, float8_e4m3fn]}

  - {name: only_padding, inputs: {slot_mapping: {data: [-1, -1]}}}

  - name: ends_of_pages
    dims: {S: 16, P: 4}
    inputs: {slot_mapping: {data: [63, 0, 15, 32]}}

  - name: run_across_pages
    dims: {S: 4, P: 5}
    inputs: {slot_mapping: {data: [14, 15, 4, 5, 6, 7, 8]}}

  # A kernel that blends a whole page by a mask of 0 and 1 cannot overwrite these.
  - name: cache_of_nan
    inputs: {k_cache: {data: .nan}, v_cache: {data: .inf}}

  - name: saturation
    inputs: {key: &large {normal: [0, 500]}, value: *large}
    attrs: {v_scale: 0.004}
    matrix: {cache_dtype: [float8_e4m3fn, float8_e5m2], k_scale: [1, 0.01]}

  - name: subnormals
    inputs: {key: &small {normal: [0, 0.01]}, value: *small}
    attrs: {cache_dtype: float8_e4m3fn}

  # The new keys and values are slices of a fused QKV.
  - name: model_sized
    dims: {M: 37, G: 8, E: 128, S: 16, P: 4}
    inputs:
      key: {strides: [6144, 128, 1], offset: 4096}
      value: {strides: [6144, 128, 1], offset: 5120}
    matrix: {cache_dtype: [auto, float8_e4m3fn]}
    dtypes: [bfloat16, float16, float32]
    max_dtypes: 1
    tags: [quick]

  - name: slots_beyond_16_bits
    dims: {M: 1100, G: 1, E: 1, S: 16, P: 4400}
    dtypes: [float16, bfloat16, float32]
    max_dtypes: 1
    tags: [quick]

  - {name: no_tokens, dims: {M: 0}}
