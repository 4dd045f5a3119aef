op: replication_pad2d
extends: movement
cases:
  - {name: wider_than_x, attrs: {padding: [7, 10, 6, 8]}, dtypes: [bfloat16, int64], tags: [quick]}
  - {name: one_element, dims: {...: [2, 1, 1]}, attrs: {padding: [1, 2, 1, 2]}, dtypes: [float32], tags: [quick]}
  - {name: cropped, attrs: {padding: [-2, -1, 1, -1]}, dtypes: [float32], tags: [quick]}
  - {name: empty, dims: {...: [0, 2, 4, 5]}, dtypes: [float32], tags: [quick]}
  - {name: channels_last, inputs: {x: {shape: [2, 19, 4, 5], strides: [380, 1, 95, 19]}}, dtypes: [bfloat16, int64], tags: [quick]}
