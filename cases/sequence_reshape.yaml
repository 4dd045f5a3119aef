op: sequence_reshape
edges: true
cases:
  - name: wider_rows
    inputs:
      x: {shape: [9, 2], lod: {lengths: [[3, 0, 6]]}}
    attrs: {new_dim: 6}

  # Dividing before multiplying gives wrong lengths here.
  - name: neither_width_divides_the_other
    inputs:
      x: {shape: [18, 6], lod: {lengths: [[6, 12]]}}
    matrix: {new_dim: [4, 9]}

  # 49 * (1 / 49) is below 1 in floating point.
  - name: one_row_for_each_sequence
    inputs:
      x: {shape: [98, 1], lod: {lengths: [[49, 49]]}}
    attrs: {new_dim: 49}

  - name: only_the_total_divides
    inputs:
      x: {shape: [4, 3], lod: {lengths: [[1, 3]]}}
    attrs: {new_dim: 2}
    raises: true

  - name: nothing_divides
    inputs:
      x: &x {shape: [5, 3], lod: {lengths: [[2, 3]]}}
    attrs: {new_dim: 4}
    raises: true

  - name: no_width
    inputs: {x: *x}
    attrs: {new_dim: 0}
    raises: true
