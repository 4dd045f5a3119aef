op: reflection_pad2d
extends: movement
cases:
  - {name: widest, attrs: {padding: [4, 4, 3, 3]}, dtypes: [bfloat16, int64], tags: [quick]}
  - {name: one_element, dims: {...: [2, 1, 1]}, attrs: {padding: [0, 0, 0, 0]}, dtypes: [float32], tags: [quick]}
  - {name: cropped, attrs: {padding: [-2, -1, 1, -1]}, dtypes: [float32], tags: [quick]}
  - {name: empty, dims: {...: [0, 2, 4, 5]}, dtypes: [float32], tags: [quick]}
  - {name: channels_last, inputs: {x: {shape: [2, 19, 4, 5], strides: [380, 1, 95, 19]}}, dtypes: [bfloat16, int64], tags: [quick]}
  - {name: long, dims: {...: [1, 4, 70001]}, attrs: {padding: [200, 3, 1, 0]}, dtypes: [float32], grad: false, tags: [quick]}
