op: index_put
extends: indexing_list
summary: Writes or adds values where a list of index tensors and masks says, as in x[i, :, j] = v.
meaning: |
  out starts as x. The indices and axes name its elements as in the op index, and
  values broadcasts to the shape of that op's result.

  With accumulate, every repeat of an element adds its term, in any order.
  Integers wrap around, and booleans are joined by `or`. Without it, any of the
  values for one place may stay, and the gradient through that place is not
  checked.
reference: opcheck.reference.indexing:index_put
dims:
  # How many elements a generated mask names is not known beforehand.
  offered: {default: "indexed(x, indices, axes) if known(indexed(x, indices, axes)) else ()"}
inputs:
  values: {shape: [...offered]}
attrs:
  accumulate: {type: bool, default: false}
outputs:
  out:
    like: x
    compare: opcheck.reference.indexing:index_put_is_right
    gradient_scale: opcheck.reference.indexing:index_put_gradient_scale
where:
  - broadcasts_to(offered, indexed(x, indices, axes))
explore_where:
  - accumulate or prod(offered) <= prod(shape(x))
tolerance:
  exact: not accumulate
  # All indices may name one place.
  growth: sqrt(prod(shape(indices[0])))
