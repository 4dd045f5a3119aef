op: reflection_pad3d
extends: movement
cases:
  - {name: widest, attrs: {padding: [4, 4, 3, 3, 2, 2]}, dtypes: [bfloat16, int64], tags: [quick]}
  - {name: one_element, dims: {...: [2, 1, 1, 1]}, attrs: {padding: [0, 0, 0, 0, 0, 0]}, dtypes: [float32], tags: [quick]}
  - {name: cropped, attrs: {padding: [-2, -1, 1, -1, 1, -1]}, dtypes: [float32], tags: [quick]}
  - {name: empty, dims: {...: [0, 2, 3, 4, 5]}, dtypes: [float32], tags: [quick]}
  - {name: channels_last, inputs: {x: {shape: [2, 19, 3, 4, 5], strides: [1140, 1, 380, 95, 19]}}, dtypes: [bfloat16, int64], tags: [quick]}
  - {name: long, dims: {...: [1, 2, 2, 70001]}, attrs: {padding: [200, 3, 0, 1, 0, 0]}, dtypes: [float32], grad: false, tags: [quick]}
