op: fused_moe
edges: true
cases:
  # The first, a middle and the last expert get nothing.
  - name: experts_without_tokens
    dims: {E: 7}
    inputs: {topk_ids: {data: [[4, 1], [1, 2], [5, 4], [2, 5], [4, 2]]}}
    <<: &two_dtypes {dtypes: [float32, bfloat16, float16], max_dtypes: 2}

  - name: one_expert_for_all
    dims: {M: 130, k: 1, E: 4}
    inputs: {topk_ids: {data: 2}}
    <<: *two_dtypes
    tags: [quick]

  # Kernels pad the tokens of each expert to whole blocks. Here they have 15, 16, 17, 1 and 64.
  - name: tokens_around_a_block
    dims: {M: 113, k: 1, E: 5, D: 16, I: 16}
    inputs:
      topk_ids:
        data: 4
        set:
          - {at: [[0, 17]], value: 2}
          - {at: [[30, 45]], value: 0}
          - {at: [[60, 76]], value: 1}
          - {at: last, value: 3}
    <<: *two_dtypes
    tags: [quick]

  # Square matrices still fit when they are transposed.
  - name: square
    dims: {D: 8}
    matrix: {I: [4, 8]}
    <<: *two_dtypes
    tags: [quick]

  # A backward pass cannot get an expert's result back by dividing by the weight.
  - name: zero_weight
    inputs: {topk_weights: {set: [{at: [null, 0], value: 0}]}}
    <<: *two_dtypes
    tags: [quick]

  # exp(-gate) overflows in silu, on the way to an ordinary result.
  - {name: large_gates, inputs: {x: {normal: [0, 80]}}, dtypes: [float64, float32]}

  - name: many_experts
    dims: {M: 33, k: 8, E: 257, D: 8, I: 4}
    inputs: {topk_ids: {set: [{at: [0, 1], value: 256}]}}
    dtypes: &real [bfloat16, float16, float32]
    max_dtypes: 1
    grad: false
    tags: [quick]

  - name: hidden_size
    dims: {M: 3, E: 3, D: 4096, I: 4}
    dtypes: *real
    max_dtypes: 1
    grad: false
    tags: [quick]

  - name: intermediate_size
    dims: {M: 3, E: 3, D: 8, I: 1408}
    dtypes: *real
    max_dtypes: 1
    grad: false
    tags: [quick]

  - name: whole_tiles
    dims: {M: 70, E: 3, D: 128, I: 64}
    dtypes: *real
    max_dtypes: 1
    tags: [quick]

  - name: model_sized
    dims: {M: 300, E: 8, D: 512, I: 384}
    dtypes: *real
    max_dtypes: 1
    tags: [deep, quick]

  # Servers split more tokens than this into chunks.
  - name: many_tokens
    dims: {M: 66000, D: 4, I: 4}
    dtypes: *real
    max_dtypes: 1
    grad: false
    tags: [deep, quick]

  - {name: no_tokens, dims: {M: 0}}
