op: lstm
edges: true
cases:
  - name: standard_normal
    dims: {D: 16}
    inputs:
      x: {lod: {lengths: [[2, 3, 2]]}, normal: [0, 1]}
      weight: {normal: [0, 1]}
      bias: {normal: [0, 1]}
    grad: [x, weight, bias]
    grad_outputs: [hidden]
    dtypes: [float64]
    tolerance: {float64: {atol: 1e-8, grad_rtol: 5e-4}}

  - name: no_state
    inputs:
      x: &x {lod: {lengths: [[2, 3, 2]]}}
    matrix: {use_peepholes: [false, true], is_reverse: [false, true]}

  - name: initial_state
    inputs: &with_state {x: *x, h0: {}, c0: {}}
    matrix: {use_peepholes: [false, true], is_reverse: [false, true]}

  - name: initial_cell_only
    inputs: {x: *x, c0: {}}

  - name: gate
    inputs: *with_state
    matrix: {gate_activation: [tanh, relu, identity]}

  - name: cell
    inputs: *with_state
    matrix: {cell_activation: [sigmoid, relu, identity]}

  - name: candidate
    inputs: *with_state
    matrix: {candidate_activation: [sigmoid, relu, identity]}

  - {name: grad_without_x, inputs: *with_state, grad: [weight, bias, h0, c0]}
  - {name: grad_without_weight, inputs: *with_state, grad: [x, bias, h0, c0]}
  - {name: grad_without_bias, inputs: *with_state, grad: [x, weight, h0, c0]}
  - {name: grad_without_h0, inputs: *with_state, grad: [x, weight, bias, c0]}
  - {name: grad_without_c0, inputs: *with_state, grad: [x, weight, bias, h0]}
  - {name: grad_through_hidden, inputs: *with_state, grad_outputs: [hidden]}

  # Vector code takes over at a multiple of its width.
  - name: wide_grad_through_hidden
    inputs: *with_state
    grad_outputs: [hidden]
    matrix: {D: [8, 16]}

  - name: empty_sequence_grad_through_hidden
    inputs: {x: {lod: {lengths: [[2, 0, 3]]}}, h0: {}, c0: {}}
    grad_outputs: [hidden]

  - name: grad_of_weight_after_empty_sequences
    inputs: {x: {lod: {lengths: [[0, 0, 2]]}}, h0: {}, c0: {}}
    grad: [weight]
    grad_outputs: [hidden]

  # The output gate does not see the cell, so a kernel must not give it a peephole of 0.
  - name: infinite_cell_without_peepholes
    inputs: {x: {lod: {lengths: [[1, 1]]}, set: [{at: first, value: .inf}]}}
    attrs: {use_peepholes: false, candidate_activation: identity}
    grad: false
    tags: [deep]

  - name: grad_through_cell
    inputs: *with_state
    grad_outputs: [cell]
    matrix: {use_peepholes: [false, true]}

  - name: saturated_gates
    inputs:
      x: {<<: *x, uniform: [-45, 45]}

  # A forget gate that stops just short of 1 loses a little of the cell at every step.
  - name: open_forget_gate
    dims: {D: 2}
    inputs:
      x: {lod: {lengths: [[120]]}, uniform: [25, 30]}
      c0: {uniform: [500, 1000]}
    attrs: {use_peepholes: false}
    dtypes: [float64, float32]
    grad: false
    tags: [quick]

  - name: integer_x
    inputs: {x: {dtype: int32}}
    raises: true

  - name: bias_without_peepholes
    dims: {D: 4}
    inputs: {bias: {shape: [1, 16]}}
    attrs: {use_peepholes: true}
    raises: true

  - name: bias_with_peepholes
    dims: {D: 4}
    inputs: {bias: {shape: [1, 28]}}
    attrs: {use_peepholes: false}
    raises: true

  - name: h0_without_c0
    inputs: {h0: {}}
    raises: true
