extends: adaptive_pooling
meaning: |
  Along an axis of n elements, window i of m goes from floor(i * n / m) up to,
  but without, ceil((i + 1) * n / m). Windows may overlap, and differ in size.

  A NaN in a window is its maximum. indices says where each maximum stands among
  the elements of its channel, counted with the last axis changing fastest. Any
  of the tied elements is right. The gradient at a tie is not defined.
reference: opcheck.reference.images:adaptive_max_pool
outputs:
  indices:
    shape: [B, C, "...(output_size + 0)"]
    dtype: int64
    compare: opcheck.reference.images:are_adaptive_max_pool_indices
tolerance: {exact: true}
