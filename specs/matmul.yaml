op: matmul
summary: Matrix product, with leading axes that broadcast.
meaning: |
  out[..., m, n] = sum over k of a[..., m, k] * b[..., k, n]

  Both inputs have at least two axes. The leading axes line up from the right,
  and one that is missing or of size 1 is repeated. With K = 0, out is zeros.
  With out_dtype, the sums are rounded to that dtype and not to that of the inputs.
reference: opcheck.reference.matmul:matmul
dims:
  M: {default: 3, range: [1, 65], model: [72, 1100]}
  K: {default: 5, range: [1, 129], model: [256, 4096]}
  N: {default: 4, range: [1, 65], model: [256, 4096]}
  batch_a: {default: [], rank: [0, 2], range: [1, 3], edges: [[1], [2], [3, 1]], model: [[72]]}
  batch_b: {default: [], rank: [0, 2], range: [1, 3], edges: [[1], [2], [3, 2]], model: [[72]]}
inputs:
  a: {shape: [...batch_a, M, K]}
  b: {shape: [...batch_b, K, N]}
attrs:
  out_dtype: {choices: [null, float32], default: null, added: true}
outputs:
  out: {shape: ["...broadcast(batch_a, batch_b)", M, N], dtype: out_dtype}
independent: M
dtypes: [float64, float32, float16, bfloat16]
