op: grouped_matmul
edges: true
cases:
  - name: empty_groups
    inputs:
      x: {lod: {lengths: [[0, 0, 3, 0, 0, 2, 0]]}}

  # A square matrix still fits when it is transposed.
  - {name: square, dims: {K: 8, M: 8}}

  - name: groups_around_a_tile
    dims: {K: 16, M: 8}
    inputs:
      x: {lod: {lengths: [[15, 16, 17, 1, 64]]}}

  - {name: nothing_to_add_up, dims: {K: 0}}
  - {name: many_groups, dims: {N: 130}, tags: [deep]}

  - name: nan_in_an_unused_matrix
    inputs:
      x: {lod: {lengths: [[2, 0, 3]]}}
      weight: {set: [{at: [1, null, null], value: .nan}]}
    grad: false
    tags: [deep]

  - name: too_few_matrices
    inputs:
      x: {lod: {lengths: [[2, 1, 3]]}}
      weight: {shape: [2, 5, 4]}
    raises: true

  - name: other_inner_size
    inputs:
      x: {shape: [5, 4], lod: {lengths: [[2, 3]]}}
      weight: {shape: [2, 3, 4]}
    raises: true

  - name: experts_with_uneven_loads
    dims: {K: 256, M: 136}
    inputs: {x: {lod: {lengths: [[0, 128, 1, 0, 200, 16, 65, 0]]}}}
    dtypes: &bfloat16_first [bfloat16, float16, float32, float64]
    max_dtypes: 1
    tags: [quick]
