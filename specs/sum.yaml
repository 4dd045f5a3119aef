op: sum
extends: [reductions_axes, reductions_out_dtype]
summary: Sum over several axes, or all.
meaning: |
  NaN propagates, and the sum of no elements is 0. Integers and booleans give an
  int64, which wraps around. With out_dtype, x is first converted to that dtype.

  With no axes it is over all of them. A negative axis counts from the end. With
  keepdims the axes stay, with size 1. reduce_sum is the same for floats along
  one axis.
reference: opcheck.reference.reductions:sum_
