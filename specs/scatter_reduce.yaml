op: scatter_reduce
extends: scatter_add
summary: Combines the elements that each index sends to one place, along one axis.
meaning: |
  For axis 1 of three, src[i, j, k] goes to out[i, index[i, j, k], k]. Each place
  gets the sum, product, mean, maximum or minimum of what goes there, and with
  include_self of its element of x too. A place that no index names keeps its
  element of x.

  NaN propagates. A mean of integers is rounded down. The gradient at a tie may be
  shared in any way. The index has the rank of x. It may be smaller than src, and
  than x along the other axes. An index is not negative.
reference: opcheck.reference.indexing:scatter_reduce
attrs:
  reduce: {choices: [sum, prod, mean, amax, amin], default: sum}
  include_self: {type: bool, default: true}
explore_where:
  # A longer product leaves the range of float16.
  - reduce != 'prod' or rank(x) == 0 or N <= shape(x)[axis] + 1
dtypes_where:
  - reduce != 'mean' or x != bool
tolerance:
  exact: reduce in ('amax', 'amin')
