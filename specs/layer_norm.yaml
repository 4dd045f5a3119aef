op: layer_norm
summary: Layer normalisation along the last axis.
meaning: |
  out = (x - mean(x)) / sqrt(variance(x) + eps) * weight + bias

  The variance divides by D, not D - 1. A missing weight is ones and a missing
  bias is zeros; either may come alone.

  With a normalized_rank above 1, so many last axes are normalised as one, and
  weight and bias have their shape.
reference: opcheck.reference.norms:layer_norm
dims:
  ...: {default: [2, 3], rank: [0, 3], range: [1, 6], edges: [[], [1], [9], [2, 1, 3], [33]], model: [[72], [1100]]}
  # Below 3, no allowance can follow the rounding of a large mean. The cases cover 1 and 2.
  D: {default: 5, range: [3, 129], model: [128, 768, 1536, 4096, 12288]}
inputs:
  x: {shape: [..., D]}
  weight: {shape: ["...shape(x)[-normalized_rank:-1]", D], optional: true, dtype: [T, float32], added_dtypes: true}
  bias: {shape: ["...shape(x)[-normalized_rank:-1]", D], optional: true, dtype: weight}
attrs:
  eps: {type: float, default: 1e-5, range: [1e-6, 0.1], edges: [1e-3]}
  normalized_rank: {type: int, default: 1, range: [1, 3], edges: [2], added: true}
outputs:
  out: {like: x}
where:
  - eps >= 0
  - 1 <= normalized_rank <= rank(x)
dtypes: [float64, float32, float16, bfloat16]
tolerance:
  # One or two elements give 0 or +-1 whatever x is, so changing x shows nothing. But
  # the kernel still works with x / sqrt(variance + eps), whose rounding shows.
  floor: 1 / sqrt(max(eps, 1e-12)) if D < 3 else 0
