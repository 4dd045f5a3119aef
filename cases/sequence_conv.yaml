op: sequence_conv
edges: true
cases:
  # An even window has one row more before t than after it.
  - name: default_start
    inputs:
      x: &x {lod: {lengths: [[1, 5, 0, 2]]}}
    matrix: {context_length: [2, 5]}

  - name: window_beside_its_row
    inputs: {x: *x}
    attrs: {context_length: 2}
    matrix: {context_start: [-4, 3]}

  - name: window_beyond_every_row
    inputs: {x: *x}
    attrs: {context_length: 2}
    matrix: {context_start: [-12, 9]}

  - {name: grad_of_x_alone, inputs: {x: *x}, attrs: {context_length: 3}, grad: [x]}
  - {name: grad_of_weight_alone, inputs: {x: *x}, attrs: {context_length: 3}, grad: [weight]}

  - name: no_context
    inputs: {x: {shape: [5, 4], lod: {lengths: [[2, 3]]}}, weight: {shape: [0, 2]}}
    attrs: {context_length: 0}
    raises: true

  - name: weight_of_another_context
    inputs: {x: {shape: [5, 4], lod: {lengths: [[2, 3]]}}, weight: {shape: [8, 2]}}
    attrs: {context_length: 3}
    raises: true
