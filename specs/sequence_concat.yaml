op: sequence_concat
summary: Joins ragged tensors, sequence by sequence.
meaning: |
  Sequence n of out is sequence n of xs[0], then that of xs[1], and so on, so
  the lengths add up. Any piece may be empty. There are at least two tensors,
  with the same number of sequences and the same shape of row.
reference: opcheck.reference.sequence_layout:sequence_concat
dims:
  K: {default: 2, range: [2, 5], edges: [3, 9]}
  N: {default: 3, range: [1, 6]}
  ...: {default: [2], rank: [1, 3], range: [1, 16], model: [[512]]}
inputs:
  xs: {count: K, shape: [_, ...], lod: [N]}
outputs:
  out: {shape: [_, ...], lod: [N]}
where:
  - K >= 2
  - rank(xs[0]) >= 2
explore_where:
  # Only the length of a sequence goes further, which keeps the deep cases affordable.
  - N <= 4096 and prod(shape(xs[0])[1:]) <= 4096
independent: true
dtypes: [float64, float32, float16, bfloat16]
tolerance: {exact: true}
