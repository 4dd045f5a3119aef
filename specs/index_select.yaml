op: index_select
extends: indexing_slices
summary: One slice of x for each index, along one axis.
meaning: |
  For axis 1 of three:

      out[:, n, :] = x[:, index[n], :]

  An index without axes counts as a list of one. An index is not negative. The
  gradient of a slice adds up over all the places that name it.
reference: opcheck.reference.indexing:index_select
outputs:
  out: {shape: ["...replaced(shape(x), axis, prod(shape(index))) if rank(x) else ()"]}
where:
  - rank(x) or prod(shape(index)) == 1
tolerance: {exact: true}
