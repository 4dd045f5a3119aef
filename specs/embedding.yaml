op: embedding
summary: Looks up one row of a table for each index.
meaning: |2
      out[...] = weight[indices[...]]

  Indices run from 0 to V - 1, and may have any rank. The gradient of a row
  adds up over all the places that name it.
reference: opcheck.reference.embedding:embedding
dims:
  V: {default: 7, range: [1, 40], model: [1000, 128256]}
  D: {default: 4, range: [1, 40], model: [768, 4096]}
  ...: {default: [2, 3], rank: [0, 4], range: [1, 12], model: [[72], [1100]]}
flexible_defaults: true
inputs:
  weight: {shape: [V, D]}
  indices: {shape: [...], dtype: int64, integers: [0, V]}
outputs:
  out: {shape: [..., D]}
where:
  - 0 <= indices < V
dtypes: [float64, float32, float16, bfloat16]
tolerance: {exact: true}
