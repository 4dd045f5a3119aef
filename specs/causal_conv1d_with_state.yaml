op: causal_conv1d_with_state
summary: causal_conv1d on the next chunk of each sequence, which carries its last rows along.
meaning: |
  For sequence n, with rows = initial_state[n] followed by its rows of x:

      out[t]         = activation(bias + sum over k of rows[t + k] * weight[k])
      final_state[n] = the last K - 1 of rows

  A state has its oldest row first, and a missing one is zeros. After a chunk of
  fewer than K - 1 rows, the final state still holds rows of the initial one.
reference: opcheck.reference.causal_conv1d_with_state:causal_conv1d_with_state
dims:
  N: {default: 3, range: [1, 6], edges: [1]}
  C: {default: 5, range: [1, 40], edges: [1, 33]}
  K: {default: 4, range: [2, 8], edges: [2, 3]}
inputs:
  x: {shape: [T, C], lod: [N], normal: [0, 1]}
  weight: {shape: [K, C], uniform: [-1, 1]}
  bias: {shape: [C], optional: true, uniform: [-1, 1]}
  initial_state: {shape: [N, K - 1, C], optional: true, normal: [0, 1]}
attrs:
  activation: {choices: [identity, silu], default: identity}
outputs:
  out: {like: x}
  final_state: {shape: [N, K - 1, C]}
where:
  - K >= 1
explore_where:
  - max(lengths(x)) <= 129
independent: true
dtypes: [float64, float32, float16, bfloat16]
tolerance:
  # As for silu, whose argument can reach the sum of all its terms.
  floor: >-
    0 if activation != 'silu' else max(1, min(40, len(weight) * max(abs(x)) * max(abs(weight))
    + (0 if bias is null else max(abs(bias)))) / 3)
