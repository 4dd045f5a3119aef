op: copy_
extends: movement
summary: Writes one tensor into another, with broadcasting and conversion.
meaning: |
  src is broadcast to the shape of x, and converted to its dtype as `cast` does. A
  float that does not fit an integer x is not defined. The old values of x have no
  effect, even if they are NaN.
reference: opcheck.reference.movement:copy_
dims:
  from: {default: shape(x)}
inputs:
  src:
    shape: [...from]
    dtype: [T, float32, bfloat16, int64, bool, float64, float16, int32, int16, int8, uint8]
    uniform: ["-100 if dtype(src) == 'T' or dtype(src) == 'bool' else 0", 100]
outputs:
  out: {updates: x}
where: ["broadcasts_to(shape(src), shape(x))"]
# These may be rounded to float32 on the way.
tolerance: {exact: "dtype(src) not in ('float64', 'int64', 'int32')"}
