op: cumsum
summary: Running sum along one axis.
meaning: |
  out[i] = x[0] + ... + x[i], with x[i] included. A NaN reaches the elements
  from its own on, and none before it.

  A negative axis counts from the end.
reference: opcheck.reference.reductions:cumsum
dims:
  ...: {default: [2, 3, 5], rank: [1, 4], range: [1, 33], model: [[72, 256], [1100, 4096]]}
inputs:
  x: {shape: [...]}
attrs:
  axis: {type: int, default: -1, range: [-4, 3], edges: [0, 1, -2]}
outputs:
  out: {like: x}
where:
  - -rank(x) <= axis < rank(x)
dtypes: [float64, float32, float16, bfloat16]
