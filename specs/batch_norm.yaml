op: batch_norm
summary: Normalisation of each channel over the batch, with running statistics.
meaning: |2
      out = (x - mean[c]) / sqrt(variance[c] + eps) * weight[c] + bias[c]

  Without training, mean and variance are running_mean and running_var, which
  stay as they are. In training they are those of the n elements of channel c,
  the variance divides by n, and the running statistics are updated in place:

      running_mean = (1 - momentum) * running_mean + momentum * mean
      running_var  = (1 - momentum) * running_var + momentum * variance * n / (n - 1)

  No gradient flows through the running statistics, and an empty x leaves them
  alone. A missing weight is ones and a missing bias is zeros. The parameters
  and statistics have one dtype, which may be float32 beside a half-type x.
reference: opcheck.reference.norms:batch_norm
dims:
  B: {default: 4, range: [1, 9], edges: [1, 17], model: [16, 72]}
  C: {default: 3, range: [1, 33], edges: [1, 8, 17], model: [64, 520]}
  ...: {default: [2, 3], rank: [0, 3], range: [1, 9], edges: [[], [33], [1, 1], [2, 3, 5]], model: [[14, 14], [56, 56]]}
inputs:
  x: {shape: [B, C, ...]}
  weight: {shape: [C], optional: true, dtype: [T, float32]}
  bias: {shape: [C], optional: true, dtype: weight}
  running_mean: {shape: [C], optional: true, dtype: [T, float32], uniform: [-1, 1], differentiable: false}
  running_var: {shape: [C], optional: true, dtype: running_mean, uniform: [0.25, 2], differentiable: false}
attrs:
  training: {type: bool, default: true}
  momentum: {type: float, default: 0.1, range: [0, 1], edges: [0.7]}
  eps: {type: float, default: 1e-5, range: [1e-6, 0.1], edges: [0.1]}
outputs:
  out: {like: x}
  new_running_mean: {updates: running_mean, differentiable: false}
  new_running_var: {updates: running_var, differentiable: false}
where:
  - eps >= 0
  - given(running_mean) == given(running_var)
  - training or given(running_mean)
  - not (given(weight) and given(running_mean)) or dtype(weight) == dtype(running_mean)
  - not (given(bias) and given(running_mean)) or dtype(bias) == dtype(running_mean)
explore_where:
  # Below 3 elements a channel, no allowance can follow the rounding of a large mean. The cases
  # cover 2.
  - not training or prod(shape(x)) >= 3 * C
tolerance:
  # Two elements give +-1 whatever x is, so changing x shows nothing. But the kernel still works
  # with x / sqrt(variance + eps), whose rounding shows.
  floor: 1 / sqrt(max(eps, 1e-12)) if training and prod(shape(x)) < 3 * C else 0
