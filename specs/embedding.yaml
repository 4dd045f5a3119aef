op: embedding
summary: Looks up one row of a table for each index.
meaning: |2
      out[...] = weight[indices[...]]

  Indices run from 0 to V - 1, and may have any rank. The gradient of a row
  adds up over all the places that name it. The row padding_idx is looked up like
  any other, but its gradient is 0.
reference: opcheck.reference.embedding:embedding
dims:
  V: {default: 7, range: [1, 40], model: [1000, 128256]}
  D: {default: 4, range: [1, 40], model: [768, 4096]}
  ...: {default: [2, 3], rank: [0, 4], range: [1, 12], model: [[72], [1100]]}
flexible_defaults: true
inputs:
  weight: {shape: [V, D]}
  indices: {shape: [...], dtype: int64, integers: [0, V]}
attrs:
  padding_idx: {type: int, default: null, range: [0, 6], edges: [0], added: true}
outputs:
  out: {shape: [..., D], gradient_scale: "opcheck.reference.embedding:unless_padding"}
where:
  - 0 <= indices < V
  - padding_idx is null or 0 <= padding_idx < shape(weight)[0]
dtypes: [float64, float32, float16, bfloat16]
tolerance: {exact: true}
