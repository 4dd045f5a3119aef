op: masked_select
extends: indexing_mask
summary: The elements that a mask names, as a vector.
meaning: |
  x and mask broadcast together. The elements come in row-major order, whatever
  the layout of x in memory.
reference: opcheck.reference.indexing:masked_select
outputs:
  out: {shape: [_]}
