op: sequence_reverse
summary: Reverses the rows of each sequence.
meaning: |
  Within a sequence of length L, out[t] = x[L - 1 - t]. The sequences keep their
  order, and each row keeps its own.
reference: opcheck.reference.sequence_layout:sequence_reverse
dims:
  N: {default: 3, range: [1, 6]}
  ...: {default: [2], rank: [1, 3], range: [1, 16], model: [[512]]}
inputs:
  x: {shape: [T, ...], lod: [N]}
outputs:
  out: {like: x}
where:
  - rank(x) >= 2
explore_where:
  # Only the length of a sequence goes further, which keeps the deep cases affordable.
  - N <= 4096 and prod(shape(x)[1:]) <= 4096
independent: true
dtypes: [float64, float32, float16, bfloat16]
tolerance: {exact: true}
