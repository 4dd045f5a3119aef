op: nll_loss
summary: The negative log-likelihood of class indices, given log-probabilities.
meaning: |2
      loss[b, ...] = -weight[t] * x[b, t, ...]    where t = target[b, ...]

  A missing weight is ones. A target that is ignore_index has loss 0, and no
  other element of x has an effect. The reduction none gives loss; sum and mean
  give a scalar. The mean divides by the sum of weight[t] over the targets that
  are not ignored, and is NaN if there is none.
reference: opcheck.reference.losses:nll_loss
dims:
  B: {default: 4, range: [1, 40], edges: [1, 17, 65], model: [72, 1100]}
  V: {default: 5, range: [1, 70], edges: [1, 33], model: [1000, 32000]}
  ...: {default: [], rank: [0, 3], range: [1, 6], edges: [[3], [2, 9], [2, 1, 3]]}
flexible_defaults: true
inputs:
  x: {shape: [B, V, ...], uniform: [-6, 0]}
  target: {shape: [B, ...], dtype: int64, integers: [0, V]}
  weight: {shape: [V], optional: true, uniform: [0.25, 2], differentiable: false}
attrs:
  ignore_index: {type: int, default: -100, range: [-1, 3], edges: [0, 2]}
  reduction: {choices: [mean, sum, none], default: mean}
outputs:
  out: {shape: ["...(shape(target) if reduction == 'none' else [])"]}
where:
  - target == ignore_index or 0 <= target < V
tolerance:
  # The divisor adds up the same few weights again and again, so its roundings do not cancel.
  growth: prod(shape(target)) / (8 * sqrt(V)) if given(weight) and reduction == 'mean' else 0
