extends: indexing_elements
dims:
  offered: {default: picks}
inputs:
  src: {shape: [...offered]}
outputs:
  out: {like: x}
where:
  - not given(src) or 0 in picks or max(rank(src), 1) == max(rank(x), 1)
  - not given(src) or 0 in picks or (picks or 1) <= (shape(src) or 1)
