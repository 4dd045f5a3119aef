op: sequence_unpad
summary: Packs a dense batch into sequences, dropping the padding.
meaning: |
  Sequence n of out is x[n, :length[n]]. The padding gets zero gradient. An x
  of shape [N, P] gives rows of width 1, so out has at least two axes.
reference: opcheck.reference.sequence_layout:sequence_unpad
dims:
  N: {default: 3, range: [1, 6]}
  P: {default: 5, range: [1, 16], model: [300]}
  ...: {default: [2], rank: [0, 2], range: [1, 16], model: [[512]]}
flexible_defaults: true
inputs:
  x: {shape: [N, P, ...]}
  length: {shape: [N], dtype: int64, integers: [0, P + 1]}
outputs:
  out: {shape: [sum(length), "...shape(x)[2:] if rank(x) > 2 else [1]"], lod: [N]}
where:
  - 0 <= length <= P
explore_where:
  # Only the length of a sequence goes further, which keeps the deep cases affordable.
  - N <= 4096 and prod(shape(x)[2:]) <= 4096
independent: N
dtypes: [float64, float32, float16, bfloat16]
tolerance: {exact: true}
