op: replication_pad1d
extends: movement
cases:
  - {name: wider_than_x, attrs: {padding: [7, 10]}, dtypes: [bfloat16, int64], tags: [quick]}
  - {name: one_element, dims: {...: [2, 1]}, attrs: {padding: [1, 2]}, dtypes: [float32], tags: [quick]}
  - {name: cropped, attrs: {padding: [-2, -1]}, dtypes: [float32], tags: [quick]}
  - {name: empty, dims: {...: [0, 2, 5]}, dtypes: [float32], tags: [quick]}
