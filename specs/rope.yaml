op: rope
summary: Rotary position embedding, from given cosines and sines.
meaning: |
  At position s, pair p of the last axis turns by cos[s, p] and sin[s, p]:

      (a, b) becomes (a * cos - b * sin, a * sin + b * cos)

  Pair p is the elements p and p + E/2, or 2p and 2p + 1 if interleaved.
reference: opcheck.reference.rope:rope
dims:
  ...: {default: [2], rank: [0, 3], range: [1, 6], edges: [[], [1], [7], [2, 3], [3, 1, 2]], model: [[2, 12], [5, 32]]}
  S: {default: 5, range: [1, 40], model: [72, 2100]}
  E: {default: 6, range: [2, 64], edges: [2, 8, 16, 18, 34, 66, 128, 130], model: [64, 128, 256]}
inputs:
  x: {shape: [..., S, E]}
  cos: {shape: [S, E/2]}
  sin: {shape: [S, E/2]}
attrs:
  interleaved: {type: bool, default: false}
outputs:
  out: {like: x}
where:
  - E % 2 == 0
independent: S
dtypes: [float64, float32, float16, bfloat16]
