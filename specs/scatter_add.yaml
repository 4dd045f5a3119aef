op: scatter_add
extends: indexing_scatter
summary: Adds one element for each index, along one axis.
meaning: |
  out starts as x. Then, for axis 1 of three:

      out[i, index[i, j, k], k] += src[i, j, k]

  Every repeat of an index adds its term, in any order. Integers wrap around, and
  booleans are joined by `or`. The index has the rank of x. It may be smaller than
  src, and than x along the other axes. An index is not negative.
reference: opcheck.reference.indexing:scatter_add
tolerance:
  # All indices may name one place.
  growth: sqrt(max(picks) if rank(index) <= 1 else picks[axis] if 0 not in picks else 1)
