op: fused_moe
summary: Sends each token through its k gated experts, and adds up their weighted results.
meaning: |
  For token t and each j below k, with the expert e = topk_ids[t, j]:

      gate, up = the two halves of w1[e] @ x[t]
      out[t]  += topk_weights[t, j] * w2[e] @ (silu(gate) * up)

  The layouts are those of vLLM. The experts of one token differ. An expert may
  have no tokens, and the gradients of its matrices are then 0.
reference: opcheck.reference.moe:fused_moe
dims:
  M: {default: 5, range: [1, 40], edges: [1, 17]}
  D: {default: 6, range: [1, 33], edges: [16, 33]}
  I: {default: 4, range: [1, 33], edges: [9, 16]}
  k: {default: 2, range: [1, 4], edges: [1, 3]}
  E: {default: k + others}
  others: {default: 2, range: [0, 8], edges: [0, 7]}
flexible_defaults: true
inputs:
  x: {shape: [M, D], normal: [0, 1], finite: true}
  w1: {shape: [E, 2*I, D], uniform: [-2/sqrt(D), 2/sqrt(D)]}
  w2: {shape: [E, D, I], uniform: [-2/sqrt(I), 2/sqrt(I)]}
  topk_weights: {shape: [M, k], dtype: [T, float32], uniform: [0.1, 1]}
  topk_ids:
    shape: [M, k]
    dtype: int64
    # Each of a token's experts comes from another part of the range, so that they differ.
    integers:
      - (index(topk_ids, 0) - index(topk_ids, 1)) % k * E // k
      - ((index(topk_ids, 0) - index(topk_ids, 1)) % k + 1) * E // k
outputs:
  out: {like: x}
where:
  - 1 <= k <= E
  - D >= 1 and I >= 1
  - 0 <= topk_ids < E
independent: M
dtypes: [float64, float32, float16, bfloat16]
