op: row_conv
summary: Look-ahead convolution, channel by channel, within each sequence.
meaning: |
  Each batch entry of a dense x is one sequence. Within a sequence of length L:

      out[t] = activation(sum of x[t + k] * weight[k], for t + k < L)

  The context, K - 1, may be 0 or longer than the sequence. Nothing is read
  across the end of a sequence.
reference: opcheck.reference.row_conv:row_conv
dims:
  B: {default: 2, range: [1, 6], model: [9]}
  S: {default: 5, range: [1, 16], edges: [1, 2, 9, 33, 129], model: [300]}
  N: {default: 3, range: [1, 6], model: [9]}
  C: {default: 4, range: [1, 32], model: [512]}
  K: {default: 3, range: [1, 8], edges: [1, 2, 6, 9], model: [21]}
inputs:
  x:
    one_of: [{shape: [B, S, C]}, {shape: [T, C], lod: [N]}]
  weight: {shape: [K, C]}
attrs:
  activation: {choices: [identity, sigmoid, tanh, relu], default: identity}
outputs:
  out: {like: x}
where:
  - K >= 1
explore_where:
  - K <= 4096
  - (shape(x)[0] if levels(x) == 0 else len(lengths(x))) <= 4096
independent: true
dtypes: [float64, float32, float16, bfloat16]
tolerance: {floor: 0 if activation == 'identity' or activation == 'relu' else 1}
