op: embedding_bag
summary: Sum, mean or maximum of the rows of a table that each bag of indices names.
meaning: |
  Each sequence of indices is a bag:

      out[n] = the sum, mean or elementwise maximum of weight[i], for i in bag n

  An index counts as often as it comes. An empty bag gives zeros in every mode.
  The index padding_idx is left out of its bag, and does not count towards a mean.
  In a sum, each row can be multiplied by its entry of per_sample_weights.
reference: opcheck.reference.embedding:embedding_bag
dims:
  V: {default: 7, range: [1, 40], model: [1000, 128256]}
  D: {default: 4, range: [1, 40], model: [128, 1024]}
  N: {default: 3, range: [1, 6]}
flexible_defaults: true
inputs:
  weight: {shape: [V, D]}
  indices: {shape: [T], lod: [N], dtype: int64, integers: [0, V]}
  per_sample_weights: {shape: [T], lod: indices, optional: true, added: true}
attrs:
  mode: {choices: [sum, mean, max], default: sum}
  padding_idx: {type: int, default: null, range: [0, 6], edges: [0], added: true}
outputs:
  out: {shape: [N, D]}
where:
  - 0 <= indices < V
  - padding_idx is null or 0 <= padding_idx < shape(weight)[0]
  - mode == 'sum' or not given(per_sample_weights)
dtypes: [float64, float32, float16, bfloat16]
tolerance:
  exact: mode == 'max'
  # A long bag names the same few rows again and again, and each rounds the same way every time.
  growth: max(lengths(indices)) / 4
