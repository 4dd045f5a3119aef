op: prod
extends: [reductions_axis, reductions_out_dtype]
summary: Product along one axis, or over all.
meaning: |
  NaN propagates, and the product of no elements is 1. Integers and booleans give
  an int64, which wraps around. With out_dtype, x is first converted to that
  dtype. The gradient of a factor is the product of the others, also where that
  factor is 0.

  With no axis it is over all of them. A negative axis counts from the end. With
  keepdims, which needs an axis, that stays with size 1. reduce_prod is the same
  for floats along one axis.
reference: opcheck.reference.reductions:prod
inputs:
  # So close to 1 that a product of any length neither overflows nor vanishes.
  x: {uniform: [1 - 1/sqrt(1 + prod(shape(x))), 1 + 1/sqrt(1 + prod(shape(x)))]}
where:
  - axis is not null or not keepdims
