op: index
extends: indexing_list
summary: The elements that a list of index tensors and masks names, as in x[i, :, j].
meaning: |
  indices[n] stands at the axis axes[n], or at axis n if there are no axes. The
  other axes are taken whole, so x[i, :, j] has the axes [0, 2]. A negative index
  counts from the end. A mask takes as many axes as it has, and stands for the
  positions of its true elements.

  The indices broadcast together. Their shape takes the place of their axes if
  those are adjacent, and otherwise comes first, as in NumPy. The gradient of an
  element adds up over all the places that name it.
reference: opcheck.reference.indexing:index
outputs:
  out: {shape: ["...indexed(x, indices, axes)"]}
tolerance: {exact: true}
