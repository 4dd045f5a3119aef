op: index_copy
extends: indexing_source
summary: Writes one slice for each index, along one axis.
meaning: |
  out starts as x. Then, for axis 1 of three:

      out[:, index[n], :] = source[:, n, :]

  An index is not negative. Where one repeats, each element may come from any of
  its slices, and the gradient through that place is not checked.
reference: opcheck.reference.indexing:index_copy
inputs:
  index: {dtype: int64}
outputs:
  out:
    compare: opcheck.reference.indexing:index_copy_is_right
    gradient_scale: opcheck.reference.indexing:index_copy_gradient_scale
explore_where:
  - prod(shape(source)) <= prod(shape(x))
tolerance: {exact: true}
