op: gather
extends: indexing_elements
summary: One element of x for each index, along one axis.
meaning: |
  For axis 1 of three:

      out[i, j, k] = x[i, index[i, j, k], k]

  The index has the rank of x, and may be smaller than x along the other axes.
  Nothing is broadcast. An index is not negative. The gradient of an element adds
  up over all the places that name it.
reference: opcheck.reference.indexing:gather
outputs:
  out: {shape: [...picks]}
tolerance: {exact: true}
