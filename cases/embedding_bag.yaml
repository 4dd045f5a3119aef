op: embedding_bag
edges: true
cases:
  - name: repeated_indices
    inputs:
      indices: {data: [6, 6, 2, 6, 0, 2, 2], lod: {lengths: [[4, 1, 2]]}}
    matrix: &modes {mode: [sum, mean, max]}

  # In bfloat16, a sum of equal terms stops growing at the 256th; so does the gradient's.
  - name: one_row_many_times
    inputs:
      indices: {data: 2, lod: {lengths: [[600, 1]]}}
    matrix: {mode: [sum, mean]}

  # Negative rows, so that a maximum must not start from the zeros of an empty bag.
  - name: empty_bags
    inputs:
      weight: {uniform: [-2, -1]}
      indices: {lod: {lengths: [[0, 0, 3, 0, 2, 0, 0]]}}
    matrix: *modes

  - name: nan_in_each_place
    inputs:
      weight: {set: [{at: [1, 0], value: .nan}]}
      indices: {data: [1, 2, 3, 2, 1, 3, 2, 3, 1, 2, 3], lod: {lengths: [[3, 3, 3, 2]]}}
    matrix: *modes
    grad: false
    tags: [quick]

  - name: only_minus_infinity
    inputs:
      weight: {set: [{at: [1, null], value: -.inf}]}
      indices: {data: [1, 1, 1, 2], lod: {lengths: [[2, 0, 2]]}}
    attrs: {mode: max}
    grad: false
    tags: [quick]

  - name: index_past_the_end
    dims: {V: 7}
    inputs:
      indices: {data: [0, 7, 1], lod: {lengths: [[2, 1]]}}
    raises: true

  # The second bag holds nothing else, and so is empty.
  - name: padding
    inputs:
      weight: {uniform: [-2, -1]}
      indices: {data: [3, 6, 3, 3, 3, 0, 2], lod: {lengths: [[3, 2, 2]]}}
    attrs: {padding_idx: 3}
    matrix: *modes
    tags: [quick]
