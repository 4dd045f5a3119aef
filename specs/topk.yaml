op: topk
summary: The k largest elements along the last axis, with their indices.
meaning: |
  values is descending, and values[..., j] = x[..., indices[..., j]].

  Tied elements may come in any order, but no index comes twice in a row of
  indices. The gradient at a tie and the place of NaN are not defined. A k above
  the size of the last axis is invalid.
reference: opcheck.reference.topk:topk
dims:
  ...: {default: [2, 3], rank: [0, 3], range: [1, 6], edges: [[], [1], [9], [2, 1, 3], [33]], model: [[72], [1100]]}
  width: {default: 6, range: [1, 129], model: [256, 4096, 128256]}
  D: {default: "max(k, width)"}
inputs:
  # The cases add infinities, which have their place in the order.
  x: {shape: [..., D], finite: true}
attrs:
  k: {type: int, default: 1, range: [1, 16], edges: [2, 7]}
outputs:
  values: {shape: [..., k]}
  indices: {shape: [..., k], dtype: int64, compare: "opcheck.reference.topk:wrong_indices"}
where:
  - 0 <= k <= D
dtypes: [float64, float32, float16, bfloat16]
tolerance: {exact: true}
