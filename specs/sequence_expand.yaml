op: sequence_expand
summary: Repeats each sequence or row of x as often as a LoD level of y says.
meaning: |
  The counts are the lengths on level ref_level of y, as they stand: an outer
  level counts sequences, not rows. Item n of x comes count[n] times.

  The items of a ragged x are its sequences, repeated whole: a b with count 2
  gives a b a b, as two sequences. Count 0 leaves no empty sequence behind. The
  items of a dense x are its rows, and out is then dense. Only y's LoD matters.
reference: opcheck.reference.sequence_expand:sequence_expand
dims:
  M: {default: 3, range: [1, 6]}
  G: {default: 2, range: [1, 4]}
  N: {default: 3, range: [1, 6]}
  ...: {default: [2], rank: [1, 3], range: [1, 16], model: [[512]]}
  rest: {default: [1], rank: [1, 1], range: [1, 2], edges: []}
inputs:
  x:
    one_of: [{shape: [M, ...]}, {shape: [T, ...], lod: [M]}]
  y:
    one_of:
      - {shape: [U, ...rest], lod: [M]}
      - {shape: [U, ...rest], lod: [M if ref_level == 0 else G, N if ref_level == 0 else M]}
    differentiable: false
attrs:
  ref_level: {type: int, default: -1, range: [-1, 1], edges: [0, 1]}
outputs:
  out: {shape: [_, ...]}
where:
  - rank(x) >= 2
  - -1 <= ref_level < levels(y)
explore_where:
  - levels(x) == 0 or sum(lengths(x) * lengths(y, ref_level)) <= 40000
dtypes: [float64, float32, float16, bfloat16]
tolerance: {exact: true}
