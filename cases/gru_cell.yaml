op: gru_cell
edges: true
cases:
  - name: small_values
    dims: {B: 4, I: 16, D: 16}
    inputs:
      x: &small {uniform: [-0.1, 0.1]}
      h: *small
      gate_weight: *small
      gate_bias: *small
      candidate_weight: *small
      candidate_bias: *small

  - name: wide_input
    dims: {I: 7, D: 3}

  - name: narrow_input
    dims: {I: 2, D: 6}

  - {name: numpy_x, inputs: {x: {raw: true}}, raises: true}
  - {name: numpy_h, inputs: {h: {raw: true}}, raises: true}
  - {name: integer_x, inputs: {x: &integers {dtype: int32}}, raises: true}
  - {name: integer_h, inputs: {h: *integers}, raises: true}

  - name: integer_parameters
    inputs:
      gate_weight: &whole {dtype: int32, integers: [-2, 3]}
      gate_bias: *whole
      candidate_weight: *whole
      candidate_bias: *whole
    raises: true
