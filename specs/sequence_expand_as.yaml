op: sequence_expand_as
summary: Repeats each row of x to fill the matching sequence of y.
meaning: |
  Sequence n of out holds row n of x, as often as sequence n of y is long.
  Length 0 leaves an empty sequence. A LoD on x is ignored, and only y's LoD
  matters, not its values or the shape of its rows.
reference: opcheck.reference.sequence_layout:sequence_expand_as
dims:
  N: {default: 3, range: [1, 6]}
  M: {default: 2, range: [1, 4], edges: []}
  G: {default: 1, range: [1, 2], edges: []}
  ...: {default: [2], rank: [1, 3], range: [1, 16], model: [[512]]}
  rest: {default: [1], rank: [1, 1], range: [1, 2], edges: []}
inputs:
  x:
    one_of:
      - {shape: [N, ...]}
      - {shape: [N, ...], lod: [M]}
      - {shape: [N, ...], lod: [G, M]}
  y: {shape: [T, ...rest], lod: [N], differentiable: false}
outputs:
  out: {shape: [T, ...], lod: y}
where:
  - rank(x) >= 2
explore_where:
  # A LoD that is ignored needs no edges of its own.
  - levels(x) == 0 or (levels(x) == 1 and N == 3)
  # Only the length of a sequence goes further, which keeps the deep cases affordable.
  - N <= 4096 and prod(shape(x)[1:]) <= 4096
independent: N
dtypes: [float64, float32, float16, bfloat16]
tolerance: {exact: true}
