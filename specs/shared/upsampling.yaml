outputs:
  out: {shape: [B, C, "...(output_size + 0)"]}
where:
  - output_size >= 1
  - shape(x)[2:] >= 1
