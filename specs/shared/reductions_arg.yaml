extends: reductions_axis
meaning: |
  Among equal elements it is the index of the first. NaN counts as the extreme,
  and among several NaN the index of any is right. An empty axis is invalid.

  With no axis it is an index into the flattened x. A negative axis counts from
  the end. With keepdims the axes stay, with size 1.
inputs:
  x: {differentiable: false}
outputs:
  out: {dtype: int64, compare: "opcheck.reference.reductions:any_nan"}
where:
  - (shape(x)[axis] if rank(x) and axis is not null else prod(shape(x))) > 0
dtypes: [float64, float32, float16, bfloat16, int64, int32, int16, int8, uint8]
