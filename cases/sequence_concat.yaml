op: sequence_concat
edges: true
cases:
  - name: empty_pieces_in_turn
    inputs:
      xs:
        - {lod: {lengths: [[0, 2, 0, 3]]}}
        - {lod: {lengths: [[1, 0, 0, 2]]}}
        - {lod: {lengths: [[3, 1, 0, 0]]}}

  - name: first_without_rows
    inputs:
      xs: [{lod: {lengths: [[0, 0]]}}, {lod: {lengths: [[2, 3]]}}]

  - name: last_without_rows
    inputs:
      xs: [{lod: {lengths: [[2, 3]]}}, {lod: {lengths: [[0, 0]]}}]

  - name: long_beside_short
    inputs:
      xs: [{lod: {lengths: [[33, 1, 2]]}}, {lod: {lengths: [[1, 17, 65]]}}]

  - name: one_tensor
    inputs:
      xs: [&two {shape: [5, 2], lod: {lengths: [[2, 3]]}}]
    raises: true

  - name: other_numbers_of_sequences
    inputs:
      xs: [*two, {shape: [5, 2], lod: {lengths: [[2, 1, 2]]}}]
    raises: true

  - name: other_rows
    inputs:
      xs: [*two, {shape: [5, 3], lod: {lengths: [[2, 3]]}}]
    raises: true

  - name: two_levels
    inputs:
      xs: [&nested {shape: [5, 2], lod: {lengths: [[1, 1], [2, 3]]}}, *nested]
    raises: true
