op: moe_route
summary: Picks the k experts with the highest scores for each token, with their weights.
meaning: |2
      scores = softmax(logits) or sigmoid(logits)      as scoring_func says
      topk_weights, topk_ids = topk(scores, k)

  With renormalize, the k weights of a token are divided by their sum. They are
  in descending order. Experts whose scores tie, or differ by only a few float32
  roundings, may come in any order, but no expert comes twice for one token. A
  logit of -inf gives a score of 0.
reference: opcheck.reference.moe:moe_route
dims:
  M: {default: 4, range: [1, 40], edges: [1, 33]}
  experts: {default: 8, range: [2, 129], edges: [3, 17, 60, 64]}
  E: {default: "max(k, experts)"}
inputs:
  logits: {shape: [M, E], normal: [0, 2], finite: true}
attrs:
  k: {type: int, default: 2, range: [1, 8], edges: [1, 6]}
  renormalize: {type: bool, default: true}
  scoring_func: {choices: [softmax, sigmoid], default: softmax}
outputs:
  topk_weights: {shape: [M, k]}
  topk_ids: {shape: [M, k], dtype: int64, compare: "opcheck.reference.moe:wrong_experts"}
where:
  - 1 <= k <= E
independent: M
dtypes: [float64, float32, float16, bfloat16]
tolerance:
  # The gradient of a weight near 1 is the small difference of two terms near 1.
  floor: 0.25
