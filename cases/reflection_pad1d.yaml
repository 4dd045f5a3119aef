op: reflection_pad1d
extends: movement
cases:
  - {name: widest, attrs: {padding: [4, 4]}, dtypes: [bfloat16, int64], tags: [quick]}
  - {name: one_element, dims: {...: [2, 1]}, attrs: {padding: [0, 0]}, dtypes: [float32], tags: [quick]}
  - {name: cropped, attrs: {padding: [-2, -1]}, dtypes: [float32], tags: [quick]}
  - {name: empty, dims: {...: [0, 2, 5]}, dtypes: [float32], tags: [quick]}
  - {name: long, dims: {...: [1, 70001]}, attrs: {padding: [200, 3]}, dtypes: [float32], grad: false, tags: [quick]}
