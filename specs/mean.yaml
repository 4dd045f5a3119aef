op: mean
extends: reductions_axes
summary: Mean over several axes, or all.
meaning: |
  The sum over the number of its terms. NaN propagates, and the mean of no
  elements is NaN. With out_dtype, x is first converted to that dtype. Integers
  and booleans need one.

  With no axes it is over all of them. A negative axis counts from the end. With
  keepdims the axes stay, with size 1. reduce_mean is the same for floats along
  one axis.
reference: opcheck.reference.reductions:mean
attrs:
  out_dtype: {choices: [float64, float32, float16, bfloat16], default: null, edges: [float32]}
outputs:
  out: {dtype: out_dtype}
dtypes_where:
  - out_dtype is not null or kind(x) == 'float'
