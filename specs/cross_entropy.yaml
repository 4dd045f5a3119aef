op: cross_entropy
summary: Cross entropy of logits against class indices, with label smoothing.
meaning: |
  With log_p = log_softmax(logits[b]) and s = label_smoothing:

      loss[b] = -(1 - s) * log_p[target[b]] - s * mean(log_p)

  A row whose target is ignore_index has loss 0 and no gradient. The reduction
  none gives loss; sum and mean give a scalar. The mean is over the rows that
  are not ignored, and NaN if there is none.

  With weight, log_p is multiplied by it, and the mean divides by the sum of
  weight[target] over the rows that are not ignored.

  A row with +inf, or with nothing but -inf, is not defined.
reference: opcheck.reference.losses:cross_entropy
dims:
  B: {default: 4, range: [1, 40], model: [72, 1100]}
  V: {default: 5, range: [1, 70], model: [1000, 32000, 128256]}
flexible_defaults: true
inputs:
  # The cases add NaN and -inf, which have an answer.
  logits: {shape: [B, V], finite: true}
  target: {shape: [B], dtype: int64, integers: [0, V]}
  weight: {shape: [V], optional: true, uniform: [0.25, 2], differentiable: false, added: true}
attrs:
  ignore_index: {type: int, default: -100, range: [-1, 3], edges: [0, 2]}
  label_smoothing: {type: float, default: 0, range: [0, 0.9], edges: [0.1, 0.9]}
  reduction: {choices: [mean, sum, none], default: mean}
outputs:
  out: {shape: ["...([B] if reduction == 'none' else [])"]}
where:
  - V >= 1
  - target == ignore_index or 0 <= target < V
  - 0 <= label_smoothing <= 1
dtypes: [float64, float32, float16, bfloat16]
tolerance:
  # A kernel may subtract from a rounded logsumexp, which is about as large as the largest logit.
  floor: max(1, abs(max(logits)) / 4)
  # The divisor adds up the same few weights again and again, so its roundings do not cancel.
  growth: prod(shape(target)) / (8 * sqrt(V)) if given(weight) and reduction == 'mean' else 0
