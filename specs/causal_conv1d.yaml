op: causal_conv1d
summary: Look-back convolution, channel by channel, within each sequence.
meaning: |2
      out[t] = activation(bias + sum over k of x[t - (K-1) + k] * weight[k])

  The last row of weight meets the current step. Rows before the start of a
  sequence count as zeros, so K may exceed its length. silu(z) = z * sigmoid(z).
reference: opcheck.reference.causal_conv1d:causal_conv1d
dims:
  N: {default: 3, range: [1, 6]}
  C: {default: 5, range: [1, 40], model: [1536, 5120]}
  K: {default: 3, range: [1, 8], edges: [1, 2, 4, 9], model: [4]}
inputs:
  x: {shape: [T, C], lod: [N]}
  weight: {shape: [K, C]}
  bias: {shape: [C], optional: true}
attrs:
  activation: {choices: [identity, silu], default: identity}
outputs:
  out: {like: x}
where:
  - K >= 1
explore_where:
  - K <= 4096
independent: true
dtypes: [float64, float32, float16, bfloat16]
tolerance:
  # As for silu, whose argument can reach the sum of all its terms.
  floor: >-
    0 if activation != 'silu' else max(1, min(40, len(weight) * max(abs(x)) * max(abs(weight))
    + (0 if bias is null else max(abs(bias)))) / 3)
