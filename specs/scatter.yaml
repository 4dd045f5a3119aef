op: scatter
extends: indexing_scatter
summary: Writes one element for each index, along one axis.
meaning: |
  out starts as x. Then, for axis 1 of three:

      out[i, index[i, j, k], k] = src[i, j, k]

  The number `value` takes the place of src, and is converted to the dtype of x.
  The index has the rank of x. It may be smaller than src, and than x along the
  other axes. An index is not negative.

  Where several elements of src are written to one place, any of them may stay,
  and the gradient through that place is not checked.
reference: opcheck.reference.indexing:scatter
attrs:
  value: {type: number, default: null, replaces: src, edges: [2]}
outputs:
  out:
    compare: opcheck.reference.indexing:scatter_is_right
    gradient_scale: opcheck.reference.indexing:scatter_gradient_scale
explore_where:
  - rank(x) == 0 or N <= shape(x)[axis] + 1
tolerance: {exact: true}
