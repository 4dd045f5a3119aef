op: sequence_pool
summary: Reduces each sequence to one row.
meaning: |
  Each sequence of the last level, of length L, becomes one row:

      sum, mean, sqrt     its sum, divided by 1, L or sqrt(L)
      max                 the maximum of each column; NaN propagates
      first, last         its first or last row

  An empty sequence gives a row of pad_value under every pool, sum included.
  With one level, out is dense; with two, it keeps the outer one. A tie for the
  maximum has no defined gradient.
reference: opcheck.reference.sequence_reductions:sequence_pool
dims:
  G: {default: 2, range: [1, 4], edges: []}
  N: {default: 3, range: [1, 6]}
  ...: {default: [4], rank: [0, 3], range: [1, 16], model: [[512]]}
inputs:
  x:
    one_of: [{shape: [T, ...], lod: [N]}, {shape: [T, ...], lod: [G, N]}]
attrs:
  pool: {choices: [sum, mean, sqrt, max, first, last]}
  pad_value: {type: float, default: 0, range: [-4, 4], edges: [-1.5]}
outputs:
  out: {shape: [N, ...]}
explore_where:
  # Only the length of a sequence goes further, which keeps the deep cases affordable.
  - N <= 4096 and prod(shape(x)[1:]) <= 4096
independent: true
dtypes: [float64, float32, float16, bfloat16]
tolerance: {exact: "pool in ('max', 'first', 'last')"}
