op: addmm
extends: added_product
summary: A matrix product, added to a tensor.
meaning: |2
      out = beta * x + alpha * mat1 @ mat2

  x broadcasts to the shape of the product. With a beta of 0 it is not read, so
  a NaN or an infinity in it has no effect. With an alpha of 0, the effect of a
  NaN or an infinity in mat1 or mat2 is not defined.
reference: opcheck.reference.matmul:addmm
dims:
  x_shape: {default: "(N,)"}
inputs:
  x: {shape: [...x_shape], unread: beta == 0}
  mat1: {shape: [M, K]}
  mat2: {shape: [K, N]}
outputs:
  out: {shape: [M, N]}
where:
  - broadcasts_to(x_shape, (M, N))
