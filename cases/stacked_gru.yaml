op: stacked_gru
edges: true
cases:
  - name: two_layers
    dims: {D: 32, B: 4, T: 6, I: 10}
    inputs: {h0: {}, sequence_length: {data: [6, 1, 4, 3]}}
    attrs: {num_layers: 2}
    matrix: {bidirectional: [false, true], time_major: [false, true]}

  - name: two_layers_without_lengths
    dims: {D: 32, B: 5, T: 4, I: 7}
    attrs: {num_layers: 2}
    matrix: {bidirectional: [false, true]}

  - name: empty_entries
    dims: {T: 4}
    inputs: {h0: {}, sequence_length: {data: [0, 3, 0, 2]}}
    attrs: {num_layers: 2, bidirectional: true}

  # Padding may hold anything. A mask that multiplies by 0 lets it in.
  - name: nan_in_the_padding
    dims: {T: 4}
    inputs: {x: {set: [{at: [1, 3], value: .nan}]}, sequence_length: {data: [4, 2, 1]}}
    matrix: {bidirectional: [false, true]}
    grad: false
    tags: [deep]

  - name: grad_through_final_state
    inputs: {h0: {}, sequence_length: {data: [2, 4, 1]}}
    attrs: {bidirectional: true}
    grad_outputs: [h_n]

  - name: long
    dims: {T: 131}
    inputs: {sequence_length: {data: [129, 65, 131]}}
    attrs: {bidirectional: true}
    tags: [deep]

  - name: length_above_steps
    dims: {T: 4}
    inputs: {sequence_length: {data: [2, 5, 1]}}
    raises: true

  - {name: integer_x, inputs: {x: {dtype: int32}}, raises: true}
