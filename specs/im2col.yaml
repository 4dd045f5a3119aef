op: im2col
extends: [image2d, columns]
summary: Copies each window of an image into a column, as torch.nn.Unfold does.
meaning: |
  Along each axis, tap k of window i lies at i * stride - padding + k * dilation,
  and x is 0 outside. A column holds the taps of channel 0, then those of
  channel 1, and so on. Taps and windows are both counted row by row.
reference: opcheck.reference.images:im2col
outputs:
  out:
    shape:
      - B
      - C * prod(kernel)
      - prod(((H, W) + 2*padding - dilation*(kernel - 1) - 1) // stride + 1)
where:
  - H >= 1 and H + 2*padding[0] > dilation[0]*(kernel[0] - 1)
  - W >= 1 and W + 2*padding[1] > dilation[1]*(kernel[1] - 1)
tolerance: {exact: true}
