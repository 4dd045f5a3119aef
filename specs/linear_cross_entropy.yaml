op: linear_cross_entropy
summary: The last layer of a language model fused with its loss, so that no logits are stored.
meaning: |2
      logits = x @ weight^T + bias
      logits = softcap * tanh(logits / softcap)      unless softcap is null
      out    = cross_entropy(logits, target)

  ignore_index, label_smoothing and reduction are those of cross_entropy. The
  mean is over all the rows that are not ignored, and NaN if there is none.
reference: opcheck.reference.linear_cross_entropy:linear_cross_entropy
dims:
  B: {default: 4, range: [1, 40], edges: [1, 17]}
  D: {default: 6, range: [1, 65], edges: [1, 33]}
  V: {default: 5, range: [2, 130], edges: [2, 65]}
flexible_defaults: true
inputs:
  x: {shape: [B, D], normal: [0, 1], finite: true}
  weight: {shape: [V, D], uniform: [-2/sqrt(D), 2/sqrt(D)]}
  target: {shape: [B], dtype: int64, integers: [0, V]}
  bias: {shape: [V], optional: true, uniform: [-1, 1]}
attrs:
  ignore_index: {type: int, default: -100, range: [-1, 3], edges: [0]}
  label_smoothing: {type: float, default: 0, range: [0, 0.9], edges: [0.1]}
  reduction: {choices: [mean, sum, none], default: mean}
  softcap: {type: float, default: null, range: [1, 50], edges: [2]}
outputs:
  out: {shape: ["...([B] if reduction == 'none' else [])"]}
where:
  - V >= 1
  - D >= 1
  - target == ignore_index or 0 <= target < V
  - 0 <= label_smoothing <= 1
  - softcap is null or softcap > 0
explore_where:
  - any(target != ignore_index)
dtypes: [float64, float32, float16, bfloat16]
tolerance:
  # A kernel may subtract from a rounded logsumexp, which is about as large as the largest logit.
  floor: max(1, max(abs(x)) * max(abs(weight)) * sqrt(D) / 8)
