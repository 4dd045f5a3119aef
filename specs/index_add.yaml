op: index_add
extends: indexing_source
summary: Adds one slice for each index, along one axis.
meaning: |
  out starts as x. Then, for axis 1 of three:

      out[:, index[n], :] += alpha * source[:, n, :]

  Every repeat of an index adds its term, in any order. alpha is converted to the
  dtype of x. Integers wrap around, and booleans are joined by `or`. An index is
  not negative.
reference: opcheck.reference.indexing:index_add
attrs:
  alpha: {type: number, default: 1, edges: [3]}
tolerance:
  # All indices may name one place.
  growth: sqrt(prod(shape(index)))
