op: clone
extends: movement
cases:
  - {name: empty, dims: {...: [0, 3]}, dtypes: [float32], tags: [quick]}
  - {name: channels_last, inputs: {x: {shape: [2, 19, 3, 5], strides: [285, 1, 95, 19]}}, dtypes: [bfloat16, int64], tags: [quick]}
  - {name: transposed, inputs: {x: {shape: [131, 77], strides: [1, 131]}}, dtypes: [bfloat16, int64], tags: [quick]}
