op: sequence_expand_as
edges: true
cases:
  - name: lengths_of_x_are_ignored
    inputs:
      x: {shape: [3, 2], lod: {lengths: [[2, 0, 1]]}}
      y: {lod: {lengths: [[1, 3, 2]]}}

  - name: two_levels_of_x_are_ignored
    inputs:
      x: {shape: [3, 2], lod: {lengths: [[2], [1, 2]]}}
      y: &y {lod: {lengths: [[2, 1, 2]]}}

  - name: as_many_rows_out_as_in
    inputs:
      y: {lod: {lengths: [[0, 0, 3, 1]]}}

  - name: values_of_y_are_ignored
    inputs:
      y: {<<: *y, shape: [5, 3, 2], data: .nan}
    grad: false
    tags: [deep]

  - name: rank_1_x
    inputs: {x: {shape: [3]}, y: *y}
    raises: true

  - name: two_level_y
    inputs:
      x: {shape: [3, 2]}
      y: {shape: [5, 1], lod: {lengths: [[1, 1, 1], [2, 1, 2]]}}
    raises: true

  - name: too_many_rows
    inputs: {x: {shape: [4, 2]}, y: *y}
    raises: true

  - name: too_few_rows
    inputs: {x: {shape: [2, 2]}, y: *y}
    raises: true
