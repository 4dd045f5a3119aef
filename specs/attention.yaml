op: attention
summary: Scaled dot-product attention, with grouped heads and an additive mask.
meaning: |2
      out = softmax(scale * q @ k^T + mask) @ v

  A null scale is 1 / sqrt(E). G divides H, and head h uses key and value head
  h // (H / G). With causal, query i sees the keys j <= i, whatever S and L are.
  A mask of -inf hides a key too. A query that sees no key gives zeros.

  attn_mask and attn_bias have any shape that broadcasts to [B, H, S, L]. A key
  is hidden where attn_mask is false, and attn_bias is added as mask is.
reference: opcheck.reference.attention:attention
dims:
  B: {default: 2, range: [1, 3], edges: [1, 3], model: [5, 16]}
  H: {default: 4, range: [1, 8], edges: [2, 6], model: [12, 32]}
  G: {default: 2, range: [1, 4], edges: [1, 4], model: [4]}
  S: {default: 3, range: [1, 40], model: [72]}
  L: {default: 5, range: [1, 40], model: [300, 2100]}
  E: {default: 4, range: [1, 32], edges: [1, 8, 17, 64], model: [64, 128, 256]}
  # Fused kernels take only values as wide as the keys, so most cases keep them so.
  F: {default: E + wider}
  wider: {default: 0, range: [0, 1], edges: [3]}
  mask_shape: {default: "(B, 1, S, L)"}
  bias_shape: {default: "(B, H, S, L)"}
flexible_defaults: true
inputs:
  q: {shape: [B, H, S, E], finite: true}
  k: {shape: [B, G, L, E]}
  v: {shape: [B, G, L, F]}
  mask: {shape: [S, L], optional: true, uniform: [-2, 2], maskable: true}
  attn_mask: {shape: [...mask_shape], optional: true, dtype: bool, added: true}
  attn_bias: {shape: [...bias_shape], optional: true, dtype: [T, float32], uniform: [-2, 2], maskable: true, added: true}
attrs:
  causal: {type: bool, default: false}
  scale: {type: float, default: null, range: [-1, 1], edges: [0.3, 0, -0.7]}
outputs:
  out: {shape: [B, H, S, F]}
where:
  - H % G == 0
  - E >= 1
  - not given(attn_mask) or broadcasts_to(shape(attn_mask), (B, H, S, L))
  - not given(attn_bias) or broadcasts_to(shape(attn_bias), (B, H, S, L))
explore_where:
  - G <= 4096
  - S * L <= 6250000
independent: B
dtypes: [float64, float32, float16, bfloat16]
tolerance:
  # The backward pass takes differences of scores, and of products with v, that all but cancel.
  # Their roundings add up over the queries that share a key.
  grad_floor: >-
    (1 if scale is null else abs(scale) * sqrt(E)) * max(1, max(abs(v)))
    * max(max(abs(q)), max(abs(k)), max(abs(q)) * max(abs(k)))
    * max(1, sqrt(S * H / G) / 2)
