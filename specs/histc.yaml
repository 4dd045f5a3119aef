op: histc
extends: reductions
summary: How many elements fall into each of equally wide bins.
meaning: |
  The bins divide the range from min to max. Each holds its lower edge, and the
  last holds max too. Elements outside the range, and NaN, are not counted. The
  counts have the dtype of x.

  If min equals max, the range is that of x, which must then be finite. If its
  ends are still equal, each moves out by 1.

  An element within four roundings of an edge may fall on either side, unless it
  is on that edge and the width of a bin is a power of two.
reference: opcheck.reference.sorting:histc
inputs:
  x: {differentiable: false, finite: true}
attrs:
  bins: {type: int, default: 100, range: [1, 128], edges: [1, 7]}
  min: {type: float, default: 0, range: [-2, 0], edges: [-0.75]}
  max: {type: float, default: 0, range: [0, 2], edges: [2]}
outputs:
  out: {shape: [bins], compare: "opcheck.reference.sorting:right_counts"}
where:
  - bins >= 1
  - -inf < min <= max < inf
dtypes: [float64, float32, float16, bfloat16, int64, int32]
