# A reduction over several axes, or all.
extends: reductions
attrs:
  axes: {type: ints, default: null, edges: [[-1], [0], [2, 0]]}
  keepdims: {type: bool, default: false}
outputs:
  out: {shape: ["...reduced(shape(x), axes, keepdims)"]}
where:
  - valid_axes(axes, rank(x))
