attrs:
  kernel: {type: ints, default: [2, 2], range: [1, 4], edges: [[3, 3], [1, 4]]}
  stride: {type: ints, default: [1, 1], range: [1, 4], edges: [[2, 2], [2, 3]]}
  padding: {type: ints, default: [0, 0], range: [0, 2], edges: [[1, 1], [0, 2]]}
  dilation: {type: ints, default: [1, 1], range: [1, 3], edges: [[1, 3]]}
where:
  - len(kernel) == len(stride) == len(padding) == len(dilation) == 2
  - kernel >= 1 and stride >= 1 and dilation >= 1 and padding >= 0
