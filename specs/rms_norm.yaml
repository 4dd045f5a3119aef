op: rms_norm
summary: Root-mean-square normalisation along the last axis.
meaning: |
  out = x / sqrt(mean(x * x) + eps) * weight

  The mean of x is not taken off. A missing weight is ones.

  With a normalized_rank above 1, so many last axes are normalised as one, and
  weight has their shape.
reference: opcheck.reference.norms:rms_norm
dims:
  ...: {default: [2, 3], rank: [0, 3], range: [1, 6], edges: [[], [1], [9], [2, 1, 3], [33]], model: [[72], [1100]]}
  D: {default: 5, range: [1, 129], model: [128, 768, 1536, 4096, 12288]}
inputs:
  x: {shape: [..., D]}
  weight: {shape: ["...shape(x)[-normalized_rank:-1]", D], optional: true, dtype: [T, float32], added_dtypes: true}
attrs:
  eps: {type: float, default: 1e-6, range: [1e-6, 0.1], edges: [0.1]}
  normalized_rank: {type: int, default: 1, range: [1, 3], edges: [2], added: true}
outputs:
  out: {like: x}
where:
  - eps >= 0
  - 1 <= normalized_rank <= rank(x)
dtypes: [float64, float32, float16, bfloat16]
tolerance:
  # One element gives +-1 whatever x is. Its gradient is the small difference of two terms
  # that can reach 1 / sqrt(eps).
  floor: 1 / sqrt(max(eps, 1e-12)) if D == 1 else 0
