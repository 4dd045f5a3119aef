op: gru
edges: true
cases:
  - name: initial_state
    inputs: &all
      x: &x {lod: {lengths: [[2, 0, 4, 3]]}}
      bias: {}
      h0: {}
    matrix: {is_reverse: [false, true], origin_mode: [false, true]}

  - {name: grad_of_state_alone, inputs: *all, grad: [h0]}
  - {name: grad_of_parameters_alone, inputs: *all, grad: [gate_weight, candidate_weight, bias]}

  - name: only_empty_sequences
    inputs: {x: {lod: {lengths: [[0, 0]]}}, bias: {}, h0: {}}

  - name: saturated_gates
    inputs:
      x: {<<: *x, uniform: [-45, 45]}
      h0: {}

  - name: long_sequence
    dims: {D: 2}
    inputs:
      x: {lod: {lengths: [[3, 1030]]}}
    attrs: {is_reverse: true}
    dtypes: [float32]
    tags: [deep]

  - name: nan_stays_in_its_sequence
    inputs:
      x: {<<: *x, set: [{at: [3, null], value: .nan}]}
    matrix: {is_reverse: [false, true]}
    grad: false
    tags: [quick]

  - name: nan_under_relu
    inputs:
      x: {<<: *x, set: [{at: last, value: .nan}]}
    attrs: {candidate_activation: relu}
    grad: false
    tags: [quick]

  - name: infinities_saturate
    inputs:
      x: {<<: *x, set: [{at: [1, null], value: .inf}, {at: [3, null], value: -.inf}]}
      h0: {}
    grad: false
    tags: [deep]

  - name: integer_x
    inputs: {x: {dtype: int32}}
    raises: true

  - name: state_without_the_empty_sequence
    inputs: {x: *x, h0: {shape: [3, 4]}}
    dims: {D: 4}
    raises: true
