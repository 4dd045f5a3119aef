op: gated_delta_rule
summary: The linear attention of Gated DeltaNet, over packed sequences with a state.
meaning: |
  Each of the H heads of sequence n starts from the [K, V] state
  s = initial_state[n, head], or zeros. For each row t:

      s      = exp(g[t]) * s
      s      = s + outer(k[t], beta[t] * (v[t] - k[t] @ s))
      out[t] = scale * q[t] @ s

  final_state[n] is the last state, in the dtype of initial_state. g is the
  logarithm of the decay, and a null scale is 1 / sqrt(K). G divides H, and head
  h uses query and key head h // (H / G). With use_qk_l2norm, q and k are first
  divided by sqrt(their sum of squares + 1e-6). The layouts are those of
  flash-linear-attention.
reference: opcheck.reference.gated_delta_rule:gated_delta_rule
dims:
  N: {default: 3, range: [1, 6], edges: [1]}
  G: {default: 2, range: [1, 4], edges: [1]}
  H: {default: G * group}
  group: {default: 1, range: [1, 3], edges: [2]}
  K: {default: 4, range: [2, 33], edges: [9]}
  V: {default: 3, range: [1, 33], edges: [8]}
flexible_defaults: true
inputs:
  q: {shape: [T, G, K], lod: [N], normal: [0, 1], finite: true}
  # A key that is longer than sqrt(2 / beta) makes the state grow without a bound.
  k: {shape: [T, G, K], lod: q, uniform: [-1.4/sqrt(K), 1.4/sqrt(K)]}
  v: {shape: [T, H, V], lod: q, normal: [0, 1]}
  g: {shape: [T, H], lod: q, dtype: [T, float32], uniform: [-0.5, -0.01]}
  beta: {shape: [T, H], lod: q, uniform: [0.1, 1]}
  initial_state: {shape: [N, H, K, V], dtype: [T, float32], optional: true, normal: [0, 1]}
attrs:
  scale: {type: float, default: null, range: [0.1, 1], edges: [0.3]}
  use_qk_l2norm: {type: bool, default: false}
outputs:
  out: {like: v}
  final_state: {shape: [N, H, K, V], dtype: {like: initial_state}}
where:
  - H % G == 0
  - K >= 1
explore_where:
  - max(lengths(q)) <= 33
independent: true
dtypes: [float64, float32, float16, bfloat16]
