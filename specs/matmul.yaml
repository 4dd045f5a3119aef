op: matmul
summary: Matrix product, with leading axes that broadcast.
meaning: |
  out[..., m, n] = sum over k of a[..., m, k] * b[..., k, n]

  Both inputs have at least two axes. The leading axes line up from the right,
  and one that is missing or of size 1 is repeated. With K = 0, out is zeros.
reference: opcheck.reference.matmul:matmul
dims:
  M: {default: 3, range: [1, 65]}
  K: {default: 5, range: [1, 129]}
  N: {default: 4, range: [1, 65]}
  batch_a: {default: [], rank: [0, 2], range: [1, 3], edges: [[1], [2], [3, 1]]}
  batch_b: {default: [], rank: [0, 2], range: [1, 3], edges: [[1], [2], [3, 2]]}
inputs:
  a: {shape: [...batch_a, M, K]}
  b: {shape: [...batch_b, K, N]}
outputs:
  out: {shape: ["...broadcast(batch_a, batch_b)", M, N]}
independent: M
dtypes: [float64, float32, float16, bfloat16]
