op: split_with_sizes
extends: movement
cases:
  - {name: fused_qkv, dims: {...: [33, 1536]}, attrs: {split_sizes: [1024, 256, 256], axis: -1}, dtypes: [bfloat16, float32], max_dtypes: 1, tags: [quick]}
  - {name: long, dims: {...: [70001, 2]}, attrs: {split_sizes: [3, 66000, 3998]}, dtypes: [bfloat16, float32], max_dtypes: 1, tags: [quick]}
  - {name: empty, dims: {...: [6, 0]}, dtypes: [float32], tags: [quick]}
