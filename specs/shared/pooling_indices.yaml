meaning: |
  Along each axis, tap k of window i lies at i * stride - padding + k * dilation.
  Taps outside x are left out, and a NaN in a window is its maximum. The padding
  is at most half the kernel. The gradient at a tie is not defined.

  With ceil_mode a last window may hang over the padding, if it starts before
  the end of x.

  indices says where each maximum stands among the elements of its channel,
  counted with the last axis changing fastest. Any of the tied elements is right.
reference: opcheck.reference.images:max_pool_with_indices
outputs:
  indices: {dtype: int64, compare: "opcheck.reference.images:are_max_pool_indices"}
