op: varlen_attention
summary: Scaled dot-product attention within each of several packed sequences.
meaning: |
  For sequence n, with Lq queries and Lk keys:

      out = softmax(scale * q @ k^T) @ v

  A null scale is 1 / sqrt(E). G divides H, and head h uses key and value head
  h // (H / G). With causal, query i sees the keys j <= i + Lk - Lq: the last
  query sees them all, unlike in attention. A query that sees no key gives zeros.
reference: opcheck.reference.attention:varlen_attention
dims:
  N: {default: 3, range: [1, 6], edges: [1, 2, 9], model: [9, 72]}
  H: {default: 4, range: [1, 8], edges: [2, 6], model: [12, 32]}
  G: {default: 2, range: [1, 4], edges: [1, 4], model: [4, 8]}
  E: {default: 4, range: [1, 32], edges: [1, 8, 17, 64], model: [64, 128, 256]}
  # Fused kernels take only values as wide as the keys, so most cases keep them so.
  F: {default: E + wider}
  wider: {default: 0, range: [0, 1], edges: [3]}
flexible_defaults: true
inputs:
  q: {shape: [Tq, H, E], lod: [N], finite: true}
  k: {shape: [Tk, G, E], lod: [N]}
  v: {shape: [Tk, G, F], lod: k}
attrs:
  causal: {type: bool, default: false}
  scale: {type: float, default: null, range: [-1, 1], edges: [0.3, 0, -0.7]}
outputs:
  out: {shape: [Tq, H, F], lod: q}
where:
  - H % G == 0
  - E >= 1
explore_where:
  - max(N, G) <= 4096
  - sum(lengths(q) * lengths(k)) <= 6250000
independent: true
dtypes: [float64, float32, float16, bfloat16]
tolerance:
  # The backward pass takes differences of scores, and of products with v, that all but cancel.
  grad_floor: >-
    (1 if scale is null else abs(scale) * sqrt(E)) * max(1, max(abs(v)))
    * max(max(abs(q)), max(abs(k)), max(abs(q)) * max(abs(k)))
    * max(1, sqrt(max(lengths(q)) * shape(q)[1] / shape(k)[1]) / 2)
