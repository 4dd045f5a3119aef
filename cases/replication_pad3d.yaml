op: replication_pad3d
extends: movement
cases:
  - {name: wider_than_x, attrs: {padding: [7, 10, 6, 8, 5, 6]}, dtypes: [bfloat16, int64], tags: [quick]}
  - {name: one_element, dims: {...: [2, 1, 1, 1]}, attrs: {padding: [1, 2, 1, 2, 1, 2]}, dtypes: [float32], tags: [quick]}
  - {name: cropped, attrs: {padding: [-2, -1, 1, -1, 1, -1]}, dtypes: [float32], tags: [quick]}
  - {name: empty, dims: {...: [0, 2, 3, 4, 5]}, dtypes: [float32], tags: [quick]}
  - {name: channels_last, inputs: {x: {shape: [2, 19, 3, 4, 5], strides: [1140, 1, 380, 95, 19]}}, dtypes: [bfloat16, int64], tags: [quick]}
