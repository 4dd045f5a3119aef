op: topk_along_axis
extends: reductions
summary: The k largest or smallest elements along one axis, with their indices.
meaning: |
  values is x gathered by indices. With sorted it descends for the largest, and
  ascends for the smallest. Without sorted it may come in any order, and the
  gradient is not checked, since it follows that order.

  NaN counts as larger than infinity. Among equal elements any may be chosen, but
  no index comes twice in a row of indices. A k above the size of the axis is
  invalid.

  This is ATen's topk in full; the op topk is the same for the largest floats
  along the last axis, sorted.
reference: opcheck.reference.topk:topk_along_axis
dims:
  ...: {model: [[8, 256], [72, 256]]}
attrs:
  k: {type: int, default: 1, range: [1, 16], edges: [2, 7]}
  axis: {type: int, default: -1, range: [-4, 3], edges: [0, 1]}
  largest: {type: bool, default: true}
  sorted: {type: bool, default: true, edges: []}
outputs:
  values:
    shape: &shape ["...replaced(shape(x), axis, k) if rank(x) else ()"]
    compare: opcheck.reference.topk:in_any_order
    gradient_scale: opcheck.reference.topk:if_sorted
  indices: {shape: *shape, dtype: int64, compare: "opcheck.reference.topk:right_indices"}
where:
  - valid_axes(axis, rank(x))
  - 0 <= k <= shape(x)[axis] if rank(x) else k == 1
explore_where:
  - prod(shape(x)) <= 75000
dtypes: [float64, float32, float16, bfloat16, int64, int32, int16, int8, uint8]
tolerance: {exact: true}
