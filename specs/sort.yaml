op: sort
extends: reductions
summary: The elements in order along one axis, with their indices.
meaning: |
  values ascends, or descends, and is x gathered by indices. NaN counts as larger
  than infinity, and -0 equals 0.

  With stable, equal elements keep their order, also when descending. Without it
  they may come in any order, but no index comes twice in a row of indices.

  A negative axis counts from the end.
reference: opcheck.reference.sorting:sort
dims:
  ...: {model: [[8, 256], [72, 256]]}
attrs:
  axis: {type: int, default: -1, range: [-4, 3], edges: [0, 1]}
  descending: {type: bool, default: false}
  stable: {type: bool, default: false}
outputs:
  values: {like: x, compare: "opcheck.reference.sorting:right_values"}
  indices: {like: x, dtype: int64, compare: "opcheck.reference.sorting:right_order"}
where:
  - valid_axes(axis, rank(x))
explore_where:
  - prod(shape(x)) <= 75000
tolerance: {exact: true}
