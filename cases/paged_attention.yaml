op: paged_attention
edges: true
cases:
  # One query each, and lengths that end before, on and after the end of a page.
  - name: decode
    dims: {S: 16, longest: 48}
    inputs: &decode
      q: {lod: {lengths: [[1, 1, 1, 1, 1, 1, 1]]}}
      cache_seqlens: {data: [1, 2, 15, 16, 17, 32, 48]}
    matrix: {causal: [true, false]}
    <<: &two_dtypes {dtypes: [float32, bfloat16, float16], max_dtypes: 2}

  # The window starts before the first key, on the start of a page and within one.
  - name: decode_in_a_window
    inputs: *decode
    matrix: {sliding_window: [1, 16]}
    <<: *two_dtypes
    tags: [quick]

  # A first prefill, a later chunk of one, a decode step and a sequence with nothing to do.
  - name: mixed_batch
    inputs:
      q: {lod: {lengths: [[19, 6, 1, 0]]}}
      cache_seqlens: {data: [19, 35, 40, 0]}
    matrix: {sliding_window: [null, 4]}
    <<: *two_dtypes

  # The first two sequences share a page. As in a server, the table is padded with page 0.
  - name: shared_prefix
    dims: {S: 16, P: 7}
    inputs:
      page_table: {data: [[5, 2, 0], [5, 6, 3], [1, 0, 0]]}
      cache_seqlens: {data: [20, 37, 9]}
    <<: *two_dtypes

  # exp overflows without the shift. A kernel that caps after it masks lets hidden keys back in.
  - name: large_scores
    inputs: {q: {normal: [0, 60]}}
    matrix: {softcap: [null, 30]}
    dtypes: [float32, float16]
    max_dtypes: 1
    tags: [quick]

  # A decode kernel may exist for only a few head sizes, and must meet the unused slots there.
  - name: decode_at_head_size
    dims: {G: 2, group: 4, S: 16, longest: 48}
    inputs:
      q: {lod: {lengths: [[1, 1]]}}
      cache_seqlens: {data: [3, 32]}
    matrix: {E: [64, 128]}
    dtypes: [float16, bfloat16, float32]
    max_dtypes: 1

  - name: head_sizes
    dims: {G: 1, group: 4, S: 16, longest: 80}
    inputs:
      q: {lod: {lengths: [[1, 5]]}}
      cache_seqlens: {data: [77, 33]}
    matrix: {E: [80, 96, 128, 256]}
    dtypes: &real [bfloat16, float16, float32]
    max_dtypes: 1
    tags: [quick]

  # flash-attention takes only pages of a multiple of 256 slots.
  - name: large_pages
    dims: {G: 1, group: 2, E: 64, S: 256, M: 2, P: 5}
    inputs:
      q: {lod: {lengths: [[1, 3]]}}
      cache_seqlens: {data: [257, 100]}
    dtypes: [float16, bfloat16, float32]
    max_dtypes: 1

  # Kernels split a long sequence into parts of 512 keys or so, and most parts of a short one are empty.
  - name: long_decode
    dims: {G: 1, group: 4, E: 64, S: 16, M: 132, P: 140}
    inputs:
      q: {lod: {lengths: [[1, 1, 1]]}}
      page_table: {unique: false}
      cache_seqlens: {data: [2100, 513, 3]}
    matrix: {sliding_window: [null, 1024]}
    dtypes: [float16, float32, bfloat16]
    max_dtypes: 1
    tags: [quick]

  - name: chunked_prefill
    dims: {G: 2, group: 2, E: 64, S: 16, M: 19, P: 40}
    inputs:
      q: {lod: {lengths: [[131, 1]]}}
      cache_seqlens: {data: [300, 129]}
    attrs: {sliding_window: 128, softcap: 5}
    dtypes: *real
    max_dtypes: 1
    tags: [quick]

  # Slots and pages beyond 16 bits.
  - name: many_pages
    dims: {G: 1, group: 1, E: 1, S: 1, M: 9, P: 70001}
    inputs: {page_table: {integers: [65000, 70001]}}
    dtypes: [float32, float16, bfloat16]
    max_dtypes: 1
    tags: [quick]

  - name: model_sized
    dims: {G: 8, group: 4, E: 128, S: 16, M: 260, P: 530}
    inputs:
      q: {lod: {lengths: [[1, 70]]}}
      cache_seqlens: {data: [4133, 1100]}
    dtypes: *real
    max_dtypes: 1
    tags: [deep, quick]

  - name: long_context
    dims: {G: 1, group: 2, E: 32, S: 16, M: 4400, P: 4402}
    inputs:
      q: {lod: {lengths: [[1]]}}
      cache_seqlens: {data: [70001]}
    dtypes: [float32, float16, bfloat16]
    max_dtypes: 1
    tags: [deep, quick]
