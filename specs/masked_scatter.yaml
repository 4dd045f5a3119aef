op: masked_scatter
extends: indexing_mask
summary: Replaces the elements that a mask names by those of another tensor, in order.
meaning: |
  x and mask broadcast together. In row-major order, the nth true element of the
  mask gets the nth element of source. source may have any shape, and has at least
  as many elements as that takes.
reference: opcheck.reference.indexing:masked_scatter
dims:
  offered: {default: "broadcast(shape(x), masked)"}
inputs:
  source: {shape: [...offered]}
outputs:
  out: {shape: ["...broadcast(shape(x), masked)"]}
where:
  - >-
    prod(offered) >= prod(broadcast(shape(x), masked))
    or prod(offered) * prod(masked) >= sum(mask) * prod(broadcast(shape(x), masked))
