op: selective_scan
summary: The recurrence of a selective state-space model, over packed sequences.
meaning: |
  Sequence n starts from the [C, S] state h = h0[n], or zeros. For each row t:

      h      = exp(delta[t, :, None] * a) * h + outer(delta[t] * x[t], b[t])
      out[t] = h @ c[t]

  h_n[n] is the last state; for an empty sequence, the first. delta is positive
  and a negative, so the state decays.
reference: opcheck.reference.selective_scan:selective_scan
dims:
  N: {default: 3, range: [1, 6], edges: [1, 2, 9], model: [9]}
  C: {default: 4, range: [1, 20], edges: [1, 8, 9, 33, 129], model: [1536]}
  S: {default: 2, range: [1, 20], edges: [1, 7, 16, 17, 65], model: [16, 128]}
inputs:
  x: {shape: [T, C], lod: [N]}
  delta: {shape: [T, C], lod: x, uniform: [0.05, 1]}
  b: {shape: [T, S], lod: x}
  c: {shape: [T, S], lod: x}
  a: {shape: [C, S], uniform: [-2, -0.1]}
  h0: {shape: [N, C, S], optional: true}
outputs:
  out: {like: x}
  h_n: {shape: [N, C, S]}
explore_where:
  - max(lengths(x)) <= 129
independent: true
dtypes: [float64, float32, float16, bfloat16]
