edges: sampled
cases:
  - {name: no_indices, dims: {N: 0}, dtypes: [float32], tags: [quick]}

  # x[i[:, None], j], and x[:, i[:, None], :, j], whose indexed axes come first.
  - name: broadcast_indices
    inputs: {x: {shape: [5, 6, 7, 8]}, indices: [{shape: [3, 1]}, {shape: [2], dtype: int32}]}
    matrix: {axes: [[0, 1], [1, 2], [1, 3]]}
    dtypes: [float32, int64]
    tags: [quick]

  - name: scalar_index
    inputs: {x: {shape: [3, 4, 5]}, indices: [{shape: [], data: -1}, {data: [4, -5]}]}
    attrs: {axes: [0, 2]}
    dtypes: [float32]
    tags: [quick]

  - name: mask_of_two_axes
    inputs:
      x: {shape: [2, 2, 3, 4]}
      indices: [{dtype: bool, data: [[true, false, true], [false, true, true]]}]
    attrs: {axes: [1]}
    dtypes: [float32, bool]

  - name: mask_and_index
    inputs:
      x: {shape: [2, 2, 3, 4]}
      indices: [{dtype: bool, data: [[false, true], [true, true]]}, {data: [3, -4, 1]}]
    attrs: {axes: [0, 3]}
    dtypes: [bfloat16]

  - name: false_mask
    inputs: {x: {shape: [3, 2]}, indices: [{dtype: bool, data: [false, false, false]}]}
    dtypes: [float32]
    tags: [quick]

  # Indices that a 16-bit integer, or a float16, cannot hold.
  - name: long_axis
    inputs: {x: {shape: [70001]}, indices: [{data: [70000, 2049, -32769, 65536, -70001]}]}
    dtypes: [float16]
    grad: false
    tags: [quick]

  # A float64 on the way changes these.
  - name: large_integers
    inputs:
      x: {data: [9007199254740993, -9007199254740995, 4611686018427387905]}
      indices: [{data: [2, 0]}]
    dtypes: [int64]
    tags: [quick]

  - {name: past_the_end, inputs: {x: {shape: [5]}, indices: [{data: [0, 5]}]}, dtypes: [float32], raises: true}
  - {name: before_the_start, inputs: {x: {shape: [5]}, indices: [{data: [0, -6]}]}, dtypes: [float32], raises: true}

  - name: short_mask
    inputs: {x: {shape: [3]}, indices: [{dtype: bool, data: [true, true]}]}
    dtypes: [float32]
    raises: true

  # More indices than one block of threads takes, with a tail.
  - {name: many_indices, dims: {...: [67, 67], N: 1037}, attrs: {axes: [0, 1]}, dtypes: [float32], tags: [quick]}
  - {name: many_rows, dims: {...: [300, 128], N: 72}, dtypes: [bfloat16], grad: false, tags: [quick]}
