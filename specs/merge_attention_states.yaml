op: merge_attention_states
summary: Merges the attention over two disjoint sets of keys, given the log-sum-exp of each.
meaning: |2
      lse = log(exp(lse_a) + exp(lse_b))
      out = exp(lse_a - lse) * out_a + exp(lse_b - lse) * out_b

  The logarithms are natural. An empty set of keys has an lse of -inf and any
  finite output, which adds nothing. If both are empty, both outputs are zeros,
  and so is out. An lse is [tokens, heads], as in FlashInfer; vLLM transposes it.
reference: opcheck.reference.attention_states:merge_attention_states
dims:
  M: {default: 3, range: [1, 40], edges: [1, 33], model: [72, 1100]}
  H: {default: 4, range: [1, 12], edges: [1, 7], model: [12, 32]}
  E: {default: 8, range: [1, 130], edges: [1, 17, 64], model: [64, 128, 512]}
inputs:
  out_a: {shape: [M, H, E], differentiable: false, finite: true}
  lse_a: {shape: [M, H], dtype: float32, normal: [3, 2], differentiable: false}
  out_b: {shape: [M, H, E], differentiable: false}
  lse_b: {shape: [M, H], dtype: float32, normal: [3, 2], differentiable: false}
outputs:
  out: {like: out_a}
  lse: {shape: [M, H], dtype: float32}
independent: M
dtypes: [float32, float16, bfloat16]
