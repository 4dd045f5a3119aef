op: sequence_slice
edges: true
cases:
  - name: start_middle_and_end
    inputs:
      x: &x {lod: {lengths: [[4, 5, 3]]}}
      offset: {data: [0, 1, 2]}
      length: {data: [2, 3, 1]}

  - name: empty_slices_at_the_ends
    inputs: {x: *x, offset: {data: [4, 2, 3]}, length: {data: [0, 2, 0]}}

  - name: after_empty_sequences
    inputs:
      x: {lod: {lengths: [[0, 0, 4, 0, 3]]}}
      offset: {data: [0, 0, 1, 0, 1]}
      length: {data: [0, 0, 3, 0, 2]}

  - name: far_into_a_long_sequence
    inputs:
      x: {lod: {lengths: [[2, 300]]}}
      offset: {data: [1, 257]}
      length: {data: [1, 33]}

  - name: into_the_next_sequence
    inputs: {x: *x, offset: {data: [3, 0, 0]}, length: {data: [2, 1, 1]}}
    raises: true

  - name: empty_slice_past_the_end
    inputs: {x: *x, offset: {data: [5, 0, 0]}, length: {data: [0, 1, 1]}}
    raises: true

  - name: negative_offset
    inputs: {x: *x, offset: {data: [0, -1, 0]}, length: {data: [1, 1, 1]}}
    raises: true

  - name: negative_length
    inputs: {x: *x, offset: {data: [0, 2, 0]}, length: {data: [2, -1, 1]}}
    raises: true
