op: nonzero
extends: indexing
summary: The positions of the elements that are not 0.
meaning: |
  Each row of out is the position of one element, and the rows come in row-major
  order. NaN is not 0, and -0 is.
reference: opcheck.reference.indexing:nonzero
inputs:
  x: {integers: [-1, 2], differentiable: false}
outputs:
  out: {shape: [_, rank(x)], dtype: int64}
