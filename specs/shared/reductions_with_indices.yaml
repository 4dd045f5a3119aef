extends: reductions
meaning: |
  Among equal elements the index is that of the first. NaN counts as the extreme,
  and among several NaN the index of any is right. An empty axis is invalid. The
  gradient at a tie may be shared in any way.

  A negative axis counts from the end. With keepdims it stays, with size 1.
attrs:
  axis: {type: int, default: -1, range: [-4, 3], edges: [0, 1]}
  keepdims: {type: bool, default: false}
outputs:
  values: {shape: &shape ["...reduced(shape(x), (axis,), keepdims)"]}
  indices: {shape: *shape, dtype: int64, compare: "opcheck.reference.reductions:any_nan"}
where:
  - valid_axes(axis, rank(x))
  - rank(x) == 0 or shape(x)[axis] > 0
tolerance: {exact: true}
