op: linear
summary: A linear layer over the last axis.
meaning: |2
      out[..., n] = sum over k of x[..., k] * weight[n, k] + bias[n]

  A missing bias is zeros. With K = 0, out is the bias.
reference: opcheck.reference.matmul:linear
dims:
  ...: {default: [2, 3], rank: [0, 3], range: [1, 9], edges: [[], [1], [17], [2, 1, 3]], model: [[72], [1100]]}
  K: {default: 5, range: [1, 129], edges: [1, 9, 33, 129], model: [256, 4096]}
  N: {default: 4, range: [1, 65], edges: [1, 8, 17, 65], model: [256, 4096]}
inputs:
  x: {shape: [..., K]}
  weight: {shape: [N, K]}
  bias: {shape: [N], optional: true}
outputs:
  out: {shape: [..., N]}
