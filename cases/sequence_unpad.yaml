op: sequence_unpad
edges: true
cases:
  - name: rank_2_gains_an_axis
    inputs:
      x: {shape: [3, 4]}
      length: {data: [4, 0, 2]}

  - name: no_sequence_fills_the_padding
    inputs:
      x: {shape: [3, 7, 2]}
      length: {data: [2, 3, 1]}

  - name: as_many_steps_as_sequences
    inputs:
      x: {shape: [3, 3, 3]}
      length: {data: [1, 3, 2]}

  - name: no_steps
    inputs:
      x: {shape: [2, 0, 3]}
      length: {data: [0, 0]}

  - name: nan_in_the_padding
    inputs:
      x: {shape: [3, 4, 2], set: [{at: [null, 3, null], value: .nan}]}
      length: {data: [3, 0, 2]}
    grad: false
    tags: [deep]

  - name: length_above_the_padding
    inputs: {x: {shape: [3, 4, 2]}, length: {data: [5, 1, 2]}}
    raises: true

  - name: negative_length
    inputs: {x: {shape: [3, 4, 2]}, length: {data: [3, -1, 2]}}
    raises: true

  - name: too_few_lengths
    inputs: {x: {shape: [3, 4, 2]}, length: {data: [3, 1]}}
    raises: true
