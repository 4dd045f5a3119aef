extends: indexing_axis
cases:
  # Its strides are then not those of x.
  - name: smaller_index
    inputs: {x: {shape: [4, 9, 6]}, index: {shape: [2, 4, 3]}}
    attrs: {axis: 1}
    dtypes: [float32, int32]

  # As torch.take_along_dim and many models make it.
  - name: expanded_index
    inputs: {x: {shape: [19, 33]}, index: {shape: [7, 33], strides: [1, 0]}}
    attrs: {axis: 0}
    dtypes: [float32, bfloat16]

  - name: larger_index
    inputs: {x: {shape: [2, 5]}, index: {shape: [3, 2]}}
    dtypes: [float32]
    raises: true
