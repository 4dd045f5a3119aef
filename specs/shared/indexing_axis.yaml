# It takes N indices along one axis.
extends: indexing
dims:
  N: {default: 3, range: [1, 17], edges: [1, 17], model: []}
inputs:
  index: {dtype: [int64, int32], integers: [0, "shape(x)[axis] if rank(x) else 1"]}
attrs:
  axis: {type: int, default: -1, range: [-4, 3], edges: [0, 1]}
where:
  - valid_axes(axis, rank(x))
  - 0 <= index < (shape(x)[axis] if rank(x) else 1)
explore_where:
  - N * prod(reduced(shape(x), (axis,))) <= 250000
