op: grouped_matmul
summary: Multiplies each sequence by a matrix of its own, as a mixture of experts does.
meaning: |2
      sequence n of out = sequence n of x @ weight[n]

  An empty sequence has no rows, but still owns weight[n], whose gradient is 0.
reference: opcheck.reference.grouped_matmul:grouped_matmul
dims:
  N: {default: 3, range: [1, 8], edges: [1, 2, 9], model: [8, 128]}
  K: {default: 5, range: [1, 40], model: [128, 2048]}
  M: {default: 4, range: [1, 40], model: [128, 1408]}
inputs:
  x: {shape: [T, K], lod: [N]}
  weight: {shape: [N, K, M]}
outputs:
  out: {shape: [T, M], lod: x}
explore_where:
  - N <= 4096
independent: true
dtypes: [float64, float32, float16, bfloat16]
