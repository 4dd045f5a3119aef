op: sequence_reverse
edges: true
cases:
  - name: odd_and_even_lengths
    inputs:
      x: {lod: {lengths: [[1, 2, 3, 4, 5]]}}

  - name: runs_of_empty_sequences
    inputs:
      x: {lod: {lengths: [[0, 0, 3, 0, 0, 2, 0, 0]]}}

  - name: only_rows_are_reversed
    inputs:
      x: {shape: [6, 3, 3], lod: {lengths: [[3, 3]]}}

  - name: signed_zeros
    inputs:
      x: {data: [[-0.0, 1], [0.0, -0.0], [2, 0.0]], lod: {lengths: [[2, 1]]}}

  - name: dense_x
    inputs: {x: {shape: [5, 2], lod: null}}
    raises: true
