op: sequence_mask
edges: true
cases:
  - name: around_the_largest_length
    inputs:
      length: {data: [2, 0, 5, 1]}
    matrix: {max_length: [-1, 4, 5, 6]}

  - name: largest_length_of_all_rows
    inputs:
      length: {data: [[1, 2], [0, 6], [3, 1]]}

  - name: more_steps_than_half_types_count
    inputs:
      length: {data: [2049, 257, 2051]}

  - name: length_beyond_32_bits
    inputs:
      length: {data: [4294967297, 2, 2147483648]}
    attrs: {max_length: 3}
    tags: [deep]

  - name: no_lengths
    inputs:
      length: {shape: [0]}
    attrs: {max_length: 3}

  - name: max_length_0
    inputs:
      length: {data: [2, 1]}
    attrs: {max_length: 0}
    raises: true

  - name: only_zero_lengths
    inputs:
      length: {data: [0, 0]}
