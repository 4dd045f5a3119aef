# A reduction along one axis, or over all.
extends: reductions
attrs:
  axis: {type: int, default: null, range: [-4, 3], edges: [-1, 0, 1]}
  keepdims: {type: bool, default: false}
outputs:
  out: {shape: ["...reduced(shape(x), axis if rank(x) else null, keepdims)"]}
where:
  - valid_axes(axis, rank(x))
