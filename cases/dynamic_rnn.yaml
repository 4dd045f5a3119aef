op: dynamic_rnn
edges: true
cases:
  - name: plain

  - name: lengths
    inputs:
      sequence_length: &lengths {data: [4, 1, 2]}
    matrix: {is_reverse: [false, true]}

  - name: state_and_lengths
    inputs: {h0: {}, sequence_length: *lengths}
    matrix: {is_reverse: [false, true], time_major: [false, true]}

  - name: empty_and_overlong
    inputs: {h0: {}, sequence_length: {data: [0, 6, 3]}}
    matrix: {is_reverse: [false, true]}

  # It reaches the padded steps of out, and must not reach the state.
  - name: nan_in_the_padding
    inputs: {x: {set: [{at: [1, 3], value: .nan}]}, sequence_length: *lengths}
    matrix: {is_reverse: [false, true]}
    grad: false
    tags: [deep]

  - name: grad_through_final_state
    inputs: {h0: {}, sequence_length: *lengths}
    grad_outputs: [h_n]

  - name: long
    dims: {T: 131}
    inputs: {sequence_length: {data: [129, 65, 131]}}
    tags: [deep]

  - {name: numpy_state, inputs: {h0: {raw: true}}, raises: true}
  - {name: integer_x, inputs: {x: {dtype: int32}}, raises: true}
