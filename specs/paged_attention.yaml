op: paged_attention
summary: Attention of new tokens over keys and values that lie in the pages of a cache.
meaning: |
  Sequence n has Lq queries and Lk = cache_seqlens[n] keys, those of the new
  tokens included. Its key j is k_cache[page_table[n, j // S], j % S].

      scores = scale * q @ k^T
      scores = softcap * tanh(scores / softcap)      unless softcap is null
      out    = softmax(scores) @ v

  Query i stands at position p = i + Lk - Lq. With causal it sees the keys j <= p,
  and with sliding_window only those with j > p - sliding_window, which is
  flash-attention's window_size of (sliding_window - 1, 0). A null scale is
  1 / sqrt(E). G divides H, and head h uses key and value head h // (H / G).

  Sequences may share pages. The slots past a sequence's length and the pages that
  no sequence uses may hold anything, NaN included.
reference: opcheck.reference.paged_attention:paged_attention
dims:
  N: {default: 3, range: [1, 6], edges: [1]}
  G: {default: 2, range: [1, 4], edges: [1]}
  H: {default: G * group}
  group: {default: 2, range: [1, 8], edges: [1, 7]}
  E: {default: 8, range: [1, 130], edges: [17, 64]}
  S: {default: 16, range: [1, 32], edges: [1, 5]}
  longest: {default: 48, range: [33, 300], edges: [80]}
  M: {default: ceil(longest / S)}
  P: {default: N * M + 2}
flexible_defaults: true
inputs:
  q: {shape: [Tq, H, E], lod: [N], at_most: M * S, normal: [0, 1.5], differentiable: false, finite: true}
  k_cache: &cache
    shape: [P, S, G, E]
    normal: [0, 1]
    differentiable: false
    unread: opcheck.reference.paged_attention:unused_slots
  v_cache: *cache
  page_table: {shape: [N, M], dtype: int32, integers: [0, P], unique: true}
  cache_seqlens: {shape: [N], dtype: int32, integers: [lengths(q), M * S + 1]}
attrs:
  causal: {type: bool, default: true}
  scale: {type: float, default: null, range: [0.05, 1], edges: [0.3]}
  sliding_window: {type: int, default: null, range: [1, 40], edges: [7]}
  softcap: {type: float, default: null, range: [1, 50], edges: [2]}
outputs:
  out: {like: q}
where:
  - H % G == 0
  - E >= 1 and S >= 1
  - 0 <= page_table < P
  - lengths(q) <= cache_seqlens <= M * S
  - sliding_window is null or (causal and sliding_window >= 1)
  - softcap is null or softcap > 0
explore_where:
  - max(lengths(q)) <= 33
independent: true
dtypes: [float32, float16, bfloat16]
