op: sequence_slice
summary: Takes a run of rows from each sequence.
meaning: |
  Sequence n of out is the length[n] rows of sequence n that start at its step
  offset[n]. They must lie inside it: nothing is clamped. Length 0 gives an
  empty sequence.
reference: opcheck.reference.sequence_layout:sequence_slice
dims:
  N: {default: 3, range: [1, 6]}
  ...: {default: [2], rank: [1, 3], range: [1, 16], model: [[512]]}
inputs:
  x:
    shape: [T, ...]
    lod: [N]
    at_least: (offset if known(offset) else 0) + (length if known(length) else 0)
  offset: {shape: [N], dtype: int64, integers: [0, lengths(x) - length + 1]}
  length:
    shape: [N]
    dtype: int64
    integers: [0, lengths(x) - (offset if known(offset) else 0) + 1]
outputs:
  out: {shape: [sum(length), ...], lod: [N]}
where:
  - rank(x) >= 2
  - offset >= 0
  - length >= 0
  - offset + length <= lengths(x)
explore_where:
  # Only the length of a sequence goes further, which keeps the deep cases affordable.
  - N <= 4096 and prod(shape(x)[1:]) <= 4096
independent: true
dtypes: [float64, float32, float16, bfloat16]
tolerance: {exact: true}
