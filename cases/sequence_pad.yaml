op: sequence_pad
edges: true
cases:
  - name: room_for_the_longest
    inputs: &x
      x: {lod: {lengths: [[2, 0, 5, 1]]}}
    attrs: {pad_value: 2.5}
    matrix: {padded_length: [5, 6]}

  - name: pad_value_is_rounded_once
    inputs: *x
    attrs: {pad_value: 0.1}

  - name: nothing_but_padding
    inputs:
      x: {lod: {lengths: [[0, 0]]}}
    attrs: {pad_value: 2.5, padded_length: 3}

  # Padding by a product with a mask turns these into NaN.
  - name: infinite_pad_value
    inputs: *x
    attrs: {pad_value: -.inf}
    grad: false
    tags: [deep]

  - name: nothing_is_cut_off
    inputs: *x
    matrix: {padded_length: [0, 4]}
    raises: true
