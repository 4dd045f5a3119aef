op: col2im
extends: columns
summary: Adds each column to its window of an image, as torch.nn.Fold does.
meaning: |
  Along each axis, tap k of window i lies at i * stride - padding + k * dilation.
  A column holds the taps of channel 0, then those of channel 1, and so on. Taps
  and windows are both counted row by row. Where windows overlap, their taps add
  up. What falls outside out is dropped, and what no tap reaches is 0.
reference: opcheck.reference.images:col2im
dims:
  B: {default: 2, range: [1, 3], edges: [1, 3], model: [5, 16]}
  C: {default: 3, range: [1, 20], edges: [1, 8, 17], model: [64, 520]}
inputs:
  x:
    shape:
      - B
      - C * prod(kernel)
      - prod((output_size + 2*padding - dilation*(kernel - 1) - 1) // stride + 1)
attrs:
  output_size: {type: ints, default: [5, 6], range: [1, 20], edges: [[1, 9], [8, 33]]}
outputs:
  out: {shape: [B, C, "output_size[0]", "output_size[1]"]}
where:
  - len(output_size) == 2
  - output_size >= 1 and output_size + 2*padding > dilation*(kernel - 1)
independent: B
