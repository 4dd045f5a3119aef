# It writes one slice of `source` for each index.
extends: indexing_slices
inputs:
  source: {shape: ["...replaced(shape(x), axis, prod(shape(index))) if rank(x) else ()"]}
outputs:
  out: {like: x}
where:
  - rank(x) or prod(shape(index)) == 1
