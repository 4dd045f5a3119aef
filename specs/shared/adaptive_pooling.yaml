meaning: |
  Along an axis of n elements, window i of m goes from floor(i * n / m) up to,
  but without, ceil((i + 1) * n / m). Windows may overlap, and differ in size.
reference: opcheck.reference.images:adaptive_avg_pool
outputs:
  out: {shape: [B, C, "...(output_size + 0)"]}
where:
  - output_size >= 0
  - shape(x)[2:] >= 1
