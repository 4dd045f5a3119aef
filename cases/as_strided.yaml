op: as_strided
extends: movement
cases:
  - {name: to_the_end, attrs: {size: [2, 3, 4], stride: [1, 40, 3], storage_offset: 29}, dtypes: [bfloat16, int64], tags: [quick]}
  - {name: scalar, attrs: {size: [], stride: [], storage_offset: 119}, dtypes: [float32], tags: [quick]}
  - {name: windows, dims: {...: [70001]}, attrs: {size: [437, 200], stride: [160, 1]}, dtypes: [bfloat16, float32], max_dtypes: 1, tags: [quick]}
  - {name: empty, attrs: {size: [0, 3]}, dtypes: [float32], tags: [quick]}
