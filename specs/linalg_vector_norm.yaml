op: linalg_vector_norm
extends: reductions_axes
summary: Vector norm over several axes, or all.
meaning: |2
      out = sum(abs(x)^ord)^(1 / ord)

  An ord of inf gives the largest abs(x), -inf the smallest, and 0 the number of
  elements that are not 0, whose gradient is 0. NaN propagates, but for ord 0. No
  elements give 0, and are invalid for an ord below 0 or of inf. out_dtype is at
  least as wide as x.

  With no axes it is over all of them. A negative axis counts from the end. With
  keepdims the axes stay, with size 1.
reference: opcheck.reference.reductions:linalg_vector_norm
attrs:
  ord: {type: float, default: 2, edges: [1, 3, .inf]}
  out_dtype: {choices: [float64, float32, float16, bfloat16], default: null, edges: [float32]}
outputs:
  out: {dtype: out_dtype, gradient_scale: "opcheck.reference.reductions:unless_counting"}
where:
  - 0 <= ord < inf or reduced(shape(x), axes, true) <= shape(x)
dtypes: [float64, float32, float16, bfloat16]
dtypes_where:
  - out_dtype in (null, x, float64) or out_dtype == float32 and x != float64
