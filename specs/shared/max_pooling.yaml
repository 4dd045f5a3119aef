extends: pooling
meaning: |
  Along each axis, tap k of window i lies at i * stride - padding + k * dilation.
  Taps outside x are left out, and a NaN in a window is its maximum. The padding
  is at most half the kernel. The gradient at a tie is not defined.

  With ceil_mode a last window may hang over the padding, if it starts before
  the end of x.
reference: opcheck.reference.images:max_pool
where:
  - dilation >= 1
explore_where:
  # A window whose taps all miss x has no maximum.
  - padding == 0 or shape(x)[2:] >= dilation
tolerance: {exact: true}
