op: kv_cache_append
summary: Writes the keys and values of new tokens into their slots of a paged cache, in place.
meaning: |
  For each token t whose slot = slot_mapping[t] is not -1:

      k_cache[slot // S, slot % S] = key[t]
      v_cache[slot // S, slot % S] = value[t]

  No slot comes twice, and all other slots stay bit for bit. With an fp8
  cache_dtype, the cache gets key[t] / k_scale and value[t] / v_scale, which
  saturate at the largest finite value. With auto it has the dtype of key, and
  the scales are not used. This is vLLM's reshape_and_cache_flash.
reference: opcheck.reference.paged_attention:kv_cache_append
dims:
  M: {default: 5, range: [1, 40], edges: [1, 33]}
  G: {default: 2, range: [1, 8], edges: [1, 3]}
  E: {default: 8, range: [1, 130], edges: [1, 17, 64]}
  S: {default: 16, range: [1, 32], edges: [1, 5]}
  P: {default: M // S + 3}
flexible_defaults: true
inputs:
  key: &new {shape: [M, G, E], normal: [0, 2], differentiable: false, finite: true}
  value: *new
  k_cache: &cache
    shape: [P, S, G, E]
    dtype: T if cache_dtype == 'auto' else cache_dtype
    normal: [0, 2]
    differentiable: false
  v_cache: *cache
  slot_mapping: {shape: [M], dtype: int64, integers: [-1, P * S], unique: true}
attrs:
  cache_dtype: {choices: [auto, float8_e4m3fn, float8_e5m2], default: auto}
  k_scale: {type: float, default: 1, range: [0.01, 4], edges: [0.03]}
  v_scale: {type: float, default: 1, range: [0.01, 4], edges: [1.7]}
outputs:
  new_k_cache: {updates: k_cache}
  new_v_cache: {updates: v_cache}
where:
  - S >= 1
  - -1 <= slot_mapping < P * S
  - k_scale > 0 and v_scale > 0
explore_where:
  - cache_dtype != 'auto' or (k_scale == 1 and v_scale == 1)
dtypes: [float32, float16, bfloat16]
tolerance: {exact: k_scale == 1 and v_scale == 1}
