op: group_norm
summary: Normalisation over groups of channels.
meaning: |
  The C channels form groups of C / groups neighbours. Over all the elements of
  one group of one batch entry:

      out = (x - mean(x)) / sqrt(variance(x) + eps) * weight[c] + bias[c]

  The variance divides by the number of elements. A missing weight is ones and
  a missing bias is zeros; either may come alone. groups must divide C.
reference: opcheck.reference.norms:group_norm
dims:
  B: {default: 2, range: [1, 4], edges: [1, 5], model: [5, 16]}
  per_group: {default: 2, range: [1, 17], edges: [1, 8, 17], model: [10, 64]}
  C: {default: groups * per_group}
  H: {default: 3, range: [1, 9], edges: [1, 9], model: [32, 64]}
  W: {default: 4, range: [1, 33], model: [32, 64]}
inputs:
  x: {shape: [B, C, H, W]}
  weight: {shape: [C], optional: true, dtype: [T, float32], added_dtypes: true}
  bias: {shape: [C], optional: true, dtype: weight}
attrs:
  groups: {type: int, default: 1, range: [1, 4], edges: [3]}
  eps: {type: float, default: 1e-5, range: [1e-6, 0.1], edges: [0.1]}
outputs:
  out: {like: x}
where:
  - groups >= 1 and C % groups == 0
  - eps >= 0
explore_where:
  # Below 3 elements a group, no allowance can follow the rounding of a large mean. The cases
  # cover 1 and 2.
  - C * H * W >= 3 * groups
independent: B
dtypes: [float64, float32, float16, bfloat16]
tolerance:
  # One or two elements give 0 or +-1 whatever x is, so changing x shows nothing. But
  # the kernel still works with x / sqrt(variance + eps), whose rounding shows.
  floor: 1 / sqrt(max(eps, 1e-12)) if C * H * W < 3 * groups else 0
