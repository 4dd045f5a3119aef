op: cat
extends: movement_list
cases:
  - name: empty_pieces
    inputs: {xs: [{shape: [2, 0, 3]}, {shape: [2, 5, 3]}, {shape: [2, 0, 3]}, {shape: [2, 1, 3]}]}
    attrs: {axis: -2}
    dtypes: [float32, uint8]

  # One more token for a cache.
  - name: cache
    inputs: {xs: [{shape: [2, 4, 33, 64]}, {shape: [2, 4, 1, 64], strides: [256, 64, 256, 1]}]}
    attrs: {axis: 2}
    dtypes: [bfloat16]
    tags: [quick]
