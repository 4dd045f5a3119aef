op: sequence_softmax
summary: Softmax over the rows of each sequence.
meaning: |
  Within each sequence of the last level:

      out[t] = exp(x[t]) / sum of exp(x)

  A row is one number, so x is [T] or [T, 1]. Empty sequences stay empty.
reference: opcheck.reference.sequence_reductions:sequence_softmax
dims:
  G: {default: 2, range: [1, 4]}
  N: {default: 3, range: [1, 6]}
inputs:
  x:
    one_of:
      - {shape: [T, 1], lod: [N]}
      - {shape: [T], lod: [N]}
      - {shape: [T, 1], lod: [G, N]}
      - {shape: [T], lod: [G, N]}
    # Beside +inf, sound kernels give either 0 or NaN. The case file has NaN and -inf.
    finite: true
outputs:
  out: {like: x}
explore_where:
  # Only the length of a sequence goes further, which keeps the deep cases affordable.
  - max(G, N) <= 4096
independent: true
dtypes: [float64, float32, float16, bfloat16]
