op: im2col
extends: pooling
cases:
  - name: every_attribute
    dims: {H: 7, W: 9}
    attrs: {kernel: [3, 2], stride: [2, 3], padding: [1, 2], dilation: [2, 3]}
