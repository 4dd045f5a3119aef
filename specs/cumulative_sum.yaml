op: cumulative_sum
extends: [reductions, reductions_out_dtype]
summary: Running sum along one axis, in any dtype.
meaning: |
  out[i] = x[0] + ... + x[i]. Integers and booleans give an int64, which wraps
  around. With out_dtype, x is first converted to that dtype.

  A negative axis counts from the end. This is ATen's cumsum in full; the op
  cumsum is the same for floats with at least one axis.
reference: opcheck.reference.reductions:cumulative_sum
attrs:
  axis: {type: int, default: -1, range: [-4, 3], edges: [0, 1]}
  out_dtype: {choices: [float64, float32, float16, bfloat16, int64, int32, int16, int8, uint8]}
outputs:
  out: {like: x}
where:
  - valid_axes(axis, rank(x))
