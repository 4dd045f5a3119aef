op: baddbmm
extends: added_product
summary: A batch of matrix products, added to a tensor.
meaning: |2
      out = beta * x + alpha * batch1 @ batch2

  x broadcasts to the shape of the product. With a beta of 0 it is not read, so
  a NaN or an infinity in it has no effect. With an alpha of 0, the effect of a
  NaN or an infinity in batch1 or batch2 is not defined.
reference: opcheck.reference.matmul:baddbmm
dims:
  B: {default: 2, range: [1, 4], edges: [1, 5], model: [72]}
  x_shape: {default: "(B, M, N)"}
inputs:
  x: {shape: [...x_shape], unread: beta == 0}
  batch1: {shape: [B, M, K]}
  batch2: {shape: [B, K, N]}
outputs:
  out: {shape: [B, M, N]}
where:
  - broadcasts_to(x_shape, (B, M, N))
