op: col2im
extends: pooling
cases:
  - name: every_attribute
    attrs: {output_size: [7, 9], kernel: [3, 2], stride: [2, 3], padding: [1, 2], dilation: [2, 3]}
