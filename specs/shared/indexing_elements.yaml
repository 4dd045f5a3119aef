# Each index names one element, and the index has the rank of x.
extends: indexing_axis
dims:
  picks: {default: "replaced(shape(x), axis, N) if rank(x) else ()"}
inputs:
  index: {shape: [...picks]}
where:
  - 0 in picks or max(rank(index), 1) == max(rank(x), 1)
  - 0 in picks or rank(x) <= 1 or reduced(picks, axis) <= reduced(shape(x), axis)
