op: split_with_sizes
extends: movement
summary: Cuts a tensor into pieces along an axis.
meaning: |
  The sizes add up to that of the axis, and any may be 0. A kernel may return views.
reference: opcheck.reference.movement:split_with_sizes
dims:
  ...: {range: [1, 6], edges: [[6], [6, 17], [17, 6], [2, 6, 2, 6]], model: []}
attrs:
  split_sizes: {type: ints, default: [2, 1, 3], edges: [[6], [0, 5, 0, 1]]}
  axis: {type: int, default: 0, range: [-4, 3], edges: [-1, 1]}
outputs:
  outs: {count: len(split_sizes), shape: ["...replaced(shape(x), axis, split_sizes[i])"]}
where:
  - -rank(x) <= axis < rank(x)
  - len(split_sizes) >= 1 and split_sizes >= 0 and sum(split_sizes) == shape(x)[axis]
