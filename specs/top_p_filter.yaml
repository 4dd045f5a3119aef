op: top_p_filter
summary: Keeps the likeliest tokens whose probabilities reach top_p, and sets the others to -inf.
meaning: |
  With p = softmax(logits[b]), a token stays if the tokens with larger logits
  have less than top_p[b] in all. The likeliest token always stays.

  Tokens that tie at the threshold may all stay, as in FlashInfer, or only
  enough of them to reach top_p, as in vLLM. Where a sum is within its float32
  error of top_p, the next token may stay or go. A row needs a finite logit.
reference: opcheck.reference.sampling:top_p_filter
dims:
  B: {default: 4, range: [1, 40], edges: [1, 33]}
  V: {default: 12, range: [1, 300], edges: [1, 7, 64, 129, 1025]}
inputs:
  logits: {shape: [B, V], differentiable: false, finite: true}
  top_p: {shape: [B], dtype: [T, float32], uniform: [0.05, 1], differentiable: false}
outputs:
  out: {like: logits, compare: "opcheck.reference.sampling:wrong_nucleus"}
where:
  - V >= 1
  - 0 <= top_p <= 1
independent: B
dtypes: [float64, float32, float16, bfloat16]
